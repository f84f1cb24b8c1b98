use crate::{grundy, root};

#[test]
fn known_values() {
    let table = std::fs::read_to_string(root().join("tests/data/values.tsv")).unwrap();
    let cases: Vec<Vec<_>> =
        table.lines().filter(|line| !line.starts_with("//")).map(|line| line.split('\t').collect()).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let found = grundy(&format!("{} --json", case[0])).json()[case[1]].to_string();
        assert_eq!(found.trim_matches('"'), case[2], "{case:?}");
    }
}
