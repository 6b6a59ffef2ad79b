use std::cell::Cell;

use hikifuda_io::map_in_order;

#[test]
fn results_keep_their_order_in_a_pool_of_any_size() {
    for threads in [1, 4] {
        let mut results = Vec::new();
        let work =
            |number: u64| (number, (0..number * 7919 % 5000).map(std::hint::black_box).count());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let sink = |(number, _)| {
            results.push(number);
            Ok::<(), ()>(())
        };
        pool.install(|| map_in_order(0..2000, |_| 1, work, sink)).unwrap();
        assert!(results.into_iter().eq(0..2000));
    }
}

#[test]
fn reading_stays_close_to_the_sink_and_stops_with_it() {
    let read = Cell::new(0);
    let endless = (0..).inspect(|_| read.set(read.get() + 1));
    let stopped =
        map_in_order(endless, |_| 1 << 20, |n: u32| n, |n| if n < 100 { Ok(()) } else { Err(n) });
    assert_eq!(stopped, Err(100));
    assert!(read.get() <= 106, "{}", read.get());
}

#[test]
#[should_panic = "item 3"]
fn a_panic_reaches_the_caller() {
    _ = map_in_order(0..9, |_| 1, |n| assert!(n != 3, "item {n}"), Ok::<(), ()>);
}
