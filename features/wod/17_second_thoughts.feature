Feature: Changes are taken back and brought back, and fights change under way

  Background:
    Given the v20 rules
    And a vampire named "Mara"
    And an antagonist named "Rocco" from the template "bystander"

  Scenario: A wound is undone alone, after Willpower was spent from the same sheet
    Given I call apply_damage with {"character_id": 1, "amount": 2, "damage_type": "lethal"}
    And I call spend_resource with {"character_id": 1, "resource_name": "willpower"}
    When I call wod_history with {"action": "undo", "change": 4}
    Then the result has {"undone": [{"effects": ["Mara: Health Healthy → Hurt (2 lethal)"]}]}
    And get_character with {"character_id": 1} shows {"status": "Healthy", "willpower_current": 4}
    And wod_player_view with {"character_id": 1} shows {"corrections": [{"text": "The storyteller undid a change: Health Hurt (2 lethal) → Healthy."}]}
    When I call wod_history with {"action": "redo"}
    Then get_character with {"character_id": 1} shows {"status": "Hurt", "willpower_current": 4}
    When I try wod_history with {"action": "redo"}
    Then it is refused as CANNOT_ACT with "nothing to redo"

  Scenario: What a later change builds on is not undone alone
    Given I call award_xp with {"character_id": 1, "amount": 5}
    And I call improve_trait with {"character_id": 1, "trait_name": "brawl"}
    And I call roll_initiative_for_scene with {"scene_id": "docks", "actors": [{"npc_id": 1}]}
    When I try wod_history with {"action": "undo", "change": 4}
    Then it is refused as CANNOT_ACT with "version 5, improve_trait"
    When I try wod_history with {"action": "undo", "change": 3}
    Then it is refused as CANNOT_ACT with "version 6, roll_initiative_for_scene"

  Scenario: A redo outlasts other changes, but not one to the same thing
    Given I call apply_damage with {"character_id": 1, "amount": 2, "damage_type": "lethal"}
    And I call wod_history with {"action": "undo"}
    And I call spend_resource with {"character_id": 1, "resource_name": "blood"}
    When I call wod_history with {"action": "redo"}
    Then get_character with {"character_id": 1} shows {"status": "Hurt", "blood_current": 9}
    When I call wod_history with {"action": "undo"}
    And I call apply_damage with {"character_id": 1, "amount": 1, "damage_type": "bashing"}
    And I try wod_history with {"action": "redo"}
    Then it is refused as CANNOT_ACT with "has changed since"

  Scenario: Fire is aggravated by every route
    Then roll_soak with {"character_id": 1, "damage": 3, "damage_type": "bashing", "source": "fire"} shows {"damage_type": "aggravated", "damage_remaining": 3}
    And apply_damage with {"character_id": 1, "amount": 1, "damage_type": "bashing", "source": "fire"} shows {"health_track": "*| | | | | |"}

  Scenario: Somebody joins a fight, and nobody else rolls
    Given I call set_initiative with {"scene_id": "docks", "round": 3, "entries": [{"npc_id": 1, "initiative_score": 90}, {"actor_name": "Dog", "initiative_score": -5}]}
    And I call advance_turn with {"scene_id": "docks"}
    When I call roll_initiative_for_scene with {"scene_id": "docks", "join": true, "actors": [{"character_id": 1}]}
    Then the result has {"round": 3, "current_actor": {"name": "Dog"}, "order": [{"initiative_score": 90}, {"name": "Mara"}, {"name": "Dog"}]}
    When I try roll_initiative_for_scene with {"scene_id": "docks", "join": true, "actors": [{"character_id": 1}]}
    Then it is refused as CANNOT_ACT with "in that scene already"
    And roll_initiative_for_scene with {"scene_id": "docks", "actors": [{"character_id": 1}]} shows {"dropped": ["Rocco", "Dog"]}

  Scenario: The order follows a new name, and passes over the dead
    Given I call set_initiative with {"scene_id": "docks", "entries": [{"character_id": 1, "initiative_score": 9}, {"npc_id": 1, "initiative_score": 5}]}
    And I call update_antagonist with {"npc_id": 1, "updates": {"name": "Rocky", "condition": "dead"}}
    Then advance_turn with {"scene_id": "docks"} shows {"round": 2, "new_round": true, "skipped": ["Rocky"], "current_actor": {"name": "Mara"}}
    When I try roll_virtue_check with {"npc_id": 1, "virtue_name": "courage"}
    Then it is refused as CANNOT_ACT with "Dead"

  Scenario: The thin-blooded can't heal with their last points
    Given I call update_character with {"character_id": 1, "updates": {"generation": 14, "blood_current": 3}}
    And I call apply_damage with {"character_id": 1, "amount": 2, "damage_type": "lethal"}
    When I try wod_spend_blood with {"character_id": 1, "on": "heal", "amount": 2}
    Then it is refused as NOT_ENOUGH with "can spend 1, not 2"
    When I try wod_heal with {"character_id": 1, "amount": 2, "spend_blood": true}
    Then it is refused as NOT_ENOUGH with "can spend 1, not 2"
