//! Ids and names, as people type them.

use dungeon_miners_engine::*;

#[test]
fn a_choice_is_read_by_id_or_by_name_in_any_case() {
    for text in ["7", " 7 ", "Ancient Blessing", "ancient-blessing", "ANCIENT_BLESSING"] {
        assert_eq!(text.parse(), Ok(Item::AncientBlessing), "{text}");
    }
    for item in Item::ALL {
        assert_eq!(item.to_string().parse(), Ok(item));
        assert_eq!(Item::from_id(item.id()), Some(item));
    }
}

#[test]
fn an_unknown_choice_gets_the_list_of_known_ones() {
    for text in ["", "4", "-1", "256", "wizard", "mages", "måge"] {
        assert_eq!(
            text.parse::<Class>().unwrap_err().to_string(),
            "expected an id from 0 to 3 or one of: Warrior, Mage, Ranger, Assassin"
        );
    }
}

#[test]
fn each_class_lists_its_skills() {
    let skills =
        Class::ALL.map(|class| class.skills().map(Skill::name).collect::<Vec<_>>().join("+"));
    assert_eq!(skills, ["Fortify+Hubris", "Ward", "Survivalist", "Fiendish Friends+Light Steps"]);
}
