Feature: What the server keeps in mind, so that the storyteller needn't

  Background:
    Given the v20 rules
    And the dice are seeded with "book"

  Scenario: A mortal who is given Potence is a ghoul, and holds blood
    Given a mortal named "Sam"
    When I call update_character with {"character_id": 1, "updates": {"disciplines": {"potence": 1}}}
    Then the result has {"changes": ["potence 0 → 1", "now a ghoul", "blood_current 0 → 1"]}
    And gain_resource with {"character_id": 1, "resource_name": "blood", "roll_successes": 2} shows {"current": 3}
    And get_character with {"character_id": 1} shows {"ghoul": true, "disciplines": {"potence": 1}, "blood_per_turn": 1, "blood_max": 3}

  Scenario: A vampire's blood makes a ghoul
    Given a vampire named "Mara"
    And a mortal named "Sam"
    And get_character with {"character_id": 2} shows {"blood_current": null, "ghoul": null}
    When I call wod_feed with {"character_id": 2, "from_character_id": 1, "amount": 2}
    Then get_character with {"character_id": 2} shows {"domitor": "Mara", "blood_current": 2, "disciplines": {"potence": 1}}
    And get_character with {"character_id": 1} shows {"blood_current": 8}

  Scenario: Drinking deep wounds the vessel
    Given a vampire named "Mara" with {"blood_current": 1}
    And an antagonist named "Clerk" from the template "bystander"
    When I call wod_feed with {"character_id": 1, "from_npc_id": 1, "amount": 5}
    Then the result has {"gained": 5, "hungry": false}
    And the text says "Mara fed hungry"
    And the text says "That may be a sin"
    And get_antagonist with {"npc_id": 1} shows {"status": "Injured"}

  Scenario: Blood does not end torpor, but pays for the healing that does
    Given a vampire named "Mara" with {"blood_current": 1}
    And I call wod_advance_time with {"days": 10}
    When I call wod_feed with {"character_id": 1, "amount": 2}
    Then the text says "Mara stays in torpor until a wound heals"
    When I call wod_spend_blood with {"character_id": 1, "on": "heal", "amount": 1}
    Then get_character with {"character_id": 1} shows {"status": "Crippled"}

  Scenario Outline: Form changes Appearance
    Given a werewolf named "Sam" with {"appearance": 3}
    And I call change_form with {"character_id": 1, "target_form": "<form>"}
    Then roll_wod_pool with {"character_id": 1, "traits": ["appearance"]} shows {"pool_size": <dice>}

    Examples:
      | form   | dice |
      | Crinos | 0    |
      | Glabro | 2    |
      | Lupus  | 3    |

  Scenario: Wounds don't cut Willpower, whichever tool rolls it
    Given a vampire named "Sam" with {"willpower": 6}
    And I call apply_damage with {"character_id": 1, "damage_successes": 3, "damage_type": "lethal"}
    Then roll_wod_pool with {"character_id": 1, "traits": ["willpower"]} shows {"pool_size": 6}
    And roll_virtue_check with {"character_id": 1, "virtue_name": "willpower"} shows {"pool_size": 6}
    And roll_contested_action with {"attacker_pool": 3, "defender_character_id": 1, "defender_traits": ["willpower"]} shows {"defender": {"pool_size": 6}}

  Scenario: The sixteenth generation
    Then create_character with {"name": "Sam", "game_line": "vampire", "generation": 16} shows {"blood_current": 10}

  Scenario: Rage may pass its rating
    Given a werewolf named "Sam" with {"rage": 3}
    Then gain_resource with {"character_id": 1, "resource_name": "rage", "roll_successes": 9} shows {"current": 10, "change": 7}
    And restore_resource with {"character_id": 1, "resource_name": "rage"} shows {"current": 10, "change": 0}
    And update_character with {"character_id": 1, "updates": {"wits": 2}} shows {"changes": ["wits 1 → 2"]}

  Scenario Outline: Lineage sets prices
    Given a <line> named "Sam" with <sheet>
    Then get_trait_improvement_cost with {"character_id": 1, <trait>} shows {"cost": <cost>}

    Examples:
      | line       | sheet                 | trait                                           | cost |
      | werewolf   | {"auspice": "Ahroun"} | "trait_name": "Razor Claws"                     | 3    |
      | werewolf   | {"auspice": "Ahroun"} | "trait_name": "Spirit Speech"                   | 5    |
      | werewolf   | {"auspice": "Ahroun"} | "trait_name": "Spirit Speech", "outside": false | 3    |
      | changeling | {"willpower": 4}      | "trait_name": "willpower"                       | 8    |
      | mortal     | {"potence": 1}        | "trait_name": "fortitude"                       | 20   |

  Scenario: Soak halves a vampire's bashing, and counts the armor that is worn
    Given a vampire named "Mara"
    Then roll_soak with {"character_id": 1, "damage_type": "bashing", "damage": 5, "soak_pool": 0} shows {"damage_remaining": 2}
    When I call add_item with {"character_id": 1, "item": {"name": "Vest", "armor": 3, "armor_penalty": 1, "equipped": true}}
    Then roll_soak with {"character_id": 1, "damage_type": "aggravated"} shows {"pool_size": 3}
    And roll_soak with {"character_id": 1, "damage_type": "aggravated", "source": "fire"} shows {"pool_size": 0}
    And roll_wod_pool with {"character_id": 1, "traits": ["dexterity"], "bonus": 3} shows {"pool_size": 3}

  Scenario: A Path keeps its own Virtues
    Given a vampire named "Mara" with {"conscience": 4}
    When I call update_character with {"character_id": 1, "updates": {"conviction": 2}}
    Then get_character with {"character_id": 1} shows {"virtues": {"conscience": 4, "conviction": 2}}
    And the text says "Virtues: Conviction 2, Self-Control 3, Courage 3"
    And roll_virtue_check with {"character_id": 1, "virtue_name": "conviction"} shows {"pool_size": 2}

  Scenario: Blood past the limit of a turn is noted, across calls
    Given a vampire named "Mara" with {"generation": 9, "strength": 5}
    And I call set_initiative with {"scene_id": "alley", "entries": [{"character_id": 1, "initiative_score": 9}]}
    When I call wod_spend_blood with {"character_id": 1, "on": "strength", "amount": 2}
    Then the result has {"spent": 2, "current_attributes": {"strength": 7}}
    And the text says "3 rounds left"
    When I call spend_resource with {"character_id": 1, "resource_name": "blood"}
    Then the text says "3 blood in one turn, past the limit of 2 for generation 9"
    When I call advance_turn 3 times with {"scene_id": "alley"}
    Then wod_spend_blood with {"character_id": 1, "on": "stamina"} shows {"current_attributes": {"strength": 6, "stamina": 2}}
    And spend_resource with {"character_id": 1, "resource_name": "blood"} shows {"warning": null}

  Scenario: A werewolf regenerates as the round ends
    Given a werewolf named "Sam" with {"form": "Crinos"}
    And I call apply_damage with {"character_id": 1, "amount": 2, "damage_type": "bashing"}
    And I call set_initiative with {"scene_id": "alley", "entries": [{"character_id": 1, "initiative_score": 9}]}
    When I call advance_turn with {"scene_id": "alley"}
    Then the text says "Sam: regenerates a bashing level; Health: [/| | | | | |] Bruised"

  Scenario: Timed effects run out by the story clock
    Given a mortal named "Sam"
    And I call apply_status_effect with {"character_id": 1, "effect_name": "Drugged", "duration_type": "hours", "duration_value": 2}
    Then wod_advance_time with {"minutes": 90} shows {"clock": {"day": 1, "time": "21:30"}, "expired": null}
    And wod_advance_time with {"minutes": 30} shows {"expired": [{"effect_name": "Drugged"}]}
    When I call wod_history with {"action": "undo"}
    Then get_world_state with {} shows {"clock": {"time": "21:30"}}

  Scenario: An extended roll keeps its tally
    Given a mage named "Mo"
    When I call roll_wod_pool with {"character_id": 1, "pool_size": 1, "difficulty": 10, "spend_willpower": true, "goal": 2, "reason": "Research"}
    Then get_character with {"character_id": 1} shows {"tallies": [{"name": "Research", "successes": 1, "goal": 2}]}
    When I call roll_wod_pool with {"character_id": 1, "pool_size": 1, "difficulty": 10, "spend_willpower": true, "goal": 2, "reason": "research"}
    Then the text says "after 2 rolls. It is done."
    And get_character with {"character_id": 1} shows {"tallies": null}

  Scenario: Merits are added, and what a replacement drops is said
    Given a vampire named "Mara" with {"merits": ["Acute Sense (1)"]}
    When I call update_character with {"character_id": 1, "updates": {"add_merits": {"Iron Will": 3}}}
    Then get_character with {"character_id": 1} shows {"merits": "Acute Sense (1), Iron Will (3)"}
    When I call update_character with {"character_id": 1, "updates": {"merits": ["Iron Will (3)"]}}
    Then the text says "dropped Acute Sense (1); add_merits keeps what is there"
    When I call update_character with {"character_id": 1, "updates": {"remove_merits": "iron will"}}
    Then get_character with {"character_id": 1} shows {"merits": null}

  Scenario: A world state is merged, and what a replacement drops is said
    Given I call save_world_state with {"location": "Docks", "notes": "Fog", "data": {"boons": {"Mara": 1, "Jo": 2}, "moon": "full"}}
    Then save_world_state with {"merge": true, "data": {"boons": {"Jo": null, "Sam": 3}}} shows {"dropped": ["data.boons.Jo"]}
    And get_world_state with {} shows {"location": "Docks", "notes": "Fog", "data": {"boons": {"Mara": 1, "Jo": null, "Sam": 3}, "moon": "full"}}
    And save_world_state with {"location": "Elysium"} shows {"dropped": ["notes", "data.boons", "data.moon"]}

  Scenario: An agent chooses its current chronicle
    Given the store is a file
    And wod_chronicles with {} shows {"chronicles": [{"name": "default", "unused": true}]}
    And I call wod_chronicles with {"action": "create", "name": "Gentle", "rules": "house"}
    And I call wod_chronicles with {"action": "use", "name": "default"}
    When I call roll_wod_pool with {"pool_size": 1}
    Then the text says "This began the chronicle 'default', under v20 rules. If you meant Gentle"
    And the result has {"notice": "This began the chronicle 'default', under v20 rules. If you meant Gentle, make it current with wod_chronicles, action use."}
    When I call wod_chronicles with {"action": "use", "name": "gentle"}
    And I call wod_chronicles with {"action": "rename", "new_name": "Mild"}
    And the server restarts
    Then roll_wod_pool with {"pool_size": 0} shows {"chronicle": "Mild", "chance_die": true}
    When I am the agent "other"
    Then roll_wod_pool with {"pool_size": 0} shows {"chronicle": "default"}

  Scenario: A near name is suggested
    Given a vampire named "Mara Voss"
    When I try get_character_by_name with {"name": "Mara"}
    Then it is refused as NOT_FOUND with "Did you mean 'Mara Voss'?"
