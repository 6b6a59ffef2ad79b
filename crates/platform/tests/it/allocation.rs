#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use hikifuda_platform::{Field, Platform, Rules};

thread_local!(static COUNT: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_clean_line_costs_no_allocation() {
    for rules in Platform::ALL.map(Rules::builtin) {
        let before = COUNT.get();
        assert!(
            rules
                .check_line("【公式】最大4人で、7.5%お得。今すぐ！", Field::Description)
                .is_empty()
        );
        assert_eq!(COUNT.get(), before);
        assert!(!rules.check_line("★", Field::Description).is_empty());
        assert!(COUNT.get() > before);
    }
}
