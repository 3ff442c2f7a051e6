use serde_json::{Value, json};

use super::{assert_refused, printed};

fn census(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("life census --json {arguments}"), "")).unwrap()
}

#[test]
fn the_r_pentomino_leaves_what_it_is_known_to() {
    let census = census("r-pentomino");
    assert_eq!(
        [
            &census["settled_at"],
            &census["population"],
            &census["unsettled"]
        ],
        [1103, 116, 0]
    );
    assert_eq!(
        census["objects"][1],
        json!({"apgcode": "xq4_153", "name": "glider", "count": 6, "period": 4, "displacement": [1, 1]})
    );
    let objects = census["objects"].as_array().unwrap().iter();
    let listed: Vec<String> = objects
        .map(|object| format!("{} {}", object["count"], object["name"].as_str().unwrap()))
        .collect();
    assert_eq!(
        listed,
        [
            "8 block",
            "6 glider",
            "4 beehive",
            "4 blinker",
            "1 boat",
            "1 loaf",
            "1 ship"
        ]
    );
}

#[test]
fn what_has_not_settled_is_listed_as_such() {
    let census = census("r-pentomino --generations 1");
    assert_eq!(
        census,
        json!({"board": "infinite", "settled_at": null, "generation": 1, "population": 6, "unsettled": 6, "objects": []})
    );
    assert_eq!(
        printed("life census r-pentomino --generations 1", ""),
        "not settled at generation 1, population 6, on the infinite plane\n6  unsettled cells\n"
    );
}

#[test]
fn an_apgcode_stands_for_a_pattern() {
    assert_eq!(census("xq4_153 --size 9x7")["objects"][0]["name"], "glider");
    assert!(printed("life run xp2_7 --generations 1", "").ends_with("\n3o!\n"));
    let link = census("https://catagolue.hatsya.com/object/xq4_153/b36s23 --size 9x7");
    assert_eq!(
        (&link["board"], &link["objects"][0]["name"]),
        (&json!("9x7"), &json!("glider"))
    );
    assert_refused("life run xs5_33 --generations 1", "", 1, "has 4 cells");
}

#[test]
fn a_generations_rule_has_no_census() {
    assert_refused(
        "life census --soup 50 --size 30x30 --rule StarWars",
        "",
        1,
        "two-state rules",
    );
}
