use std::fs;
use std::io::Write;

use hikifuda_io::{AtomicDir, AtomicFile, Error};

#[test]
fn a_file_changes_only_on_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "old").unwrap();
    for (commits, expected) in [(false, "old"), (true, "new")] {
        let mut file = AtomicFile::create(&path, &[]).unwrap();
        file.write_all(b"new").and_then(|()| file.flush()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        if commits {
            file.commit().unwrap()
        } else {
            drop(file)
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn the_input_is_not_replaced_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["in.csv", "link.csv"].map(|name| folder.path().join(name));
    fs::write(&input, "input").unwrap();
    std::os::unix::fs::symlink(&input, &link).unwrap();
    for output in [&input, &link, &folder.path().join("./in.csv")] {
        assert!(matches!(
            AtomicFile::create(output, &[&input]),
            Err(Error::OverwritesInput { .. })
        ));
    }
    let around = AtomicDir::create(folder.path(), "in.csv", &[&input]);
    assert!(matches!(around, Err(Error::OverwritesInput { .. })));
}

#[test]
fn a_folder_replaces_only_one_of_its_own_kind() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("model");
    for name in ["first", "second"] {
        let folder = AtomicDir::create(&path, "marker", &[]).unwrap();
        for file in ["marker", name] {
            fs::write(folder.path().join(file), "").unwrap();
        }
        assert!(!path.join(name).exists());
        folder.commit().unwrap();
    }
    assert!(path.join("second").exists() && !path.join("first").exists());
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 1);
    assert!(matches!(AtomicDir::create(parent.path(), "marker", &[]), Err(Error::Occupied { .. })));
}
