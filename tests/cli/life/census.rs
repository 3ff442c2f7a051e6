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

#[test]
fn a_gun_is_given_its_period() {
    let census = census("gosper-glider-gun");
    assert_eq!(
        census["whole"],
        json!({"kind": "gun", "period": 30, "displacement": [0, 0]})
    );
    assert_eq!(census["settled_at"], Value::Null);
}

#[test]
fn soups_count_as_each_does_alone_on_any_threads() {
    let all = census("--soups 3 --seed 5 --soup 40 --rule HighLife --threads 2");
    assert_eq!(
        all,
        census("--soups 3 --seed 5 --soup 40 --rule HighLife --threads 1")
    );
    assert_eq!((&all["soups"], &all["unsettled"]), (&json!(3), &json!([])));
    let count = |census: &Value| -> u64 {
        let objects = census["objects"].as_array().unwrap().iter();
        objects
            .map(|object| object["count"].as_u64().unwrap())
            .sum()
    };
    let mut objects = 0;
    for life in all["longest"].as_array().unwrap() {
        let alone = census(&format!(
            "--soup 40 --rule HighLife --seed {}",
            life["seed"]
        ));
        assert_eq!(alone["settled_at"], life["settled_at"]);
        objects += count(&alone);
    }
    assert_eq!(count(&all), objects);
}

#[test]
fn a_soup_that_does_not_settle_is_listed() {
    let all = census("--soups 1 --seed 88014");
    assert_eq!(
        (&all["unsettled"], &all["longest"]),
        (&json!([88_014]), &json!([]))
    );
}

#[test]
fn soups_take_no_other_board_and_no_seed_past_the_last() {
    for (arguments, status, words) in [
        ("--soups 0", 2, "--soups"),
        ("--soups 2 glider", 2, "cannot be used with"),
        ("--soups 2 --generations 5", 2, "cannot be used with"),
        ("--soups 2 --size 30x30", 2, "on the plane"),
        ("--soups 2 --rule B3/S23:T30,30", 2, "on the plane"),
        ("--soups 2 --seed 18446744073709551615", 2, "the last seed"),
        ("--soups 2 --rule StarWars", 1, "two-state rules"),
        ("glider --threads 2", 2, "`--soups`"),
    ] {
        assert_refused(&format!("life census {arguments}"), "", status, words);
    }
    assert_eq!(census("--soups 1 --seed 18446744073709551615")["soups"], 1);
}
