Feature: Chronicles and their history

  Scenario: Chronicles are apart, and each counts from 1
    Given a vampire named "Armand"
    And I call wod_chronicles with {"action": "create", "name": "Chicago by Night"}
    Then create_character with {"name": "Armand", "game_line": "mage", "chronicle": "chicago by night"} shows {"character_id": 1, "chronicle": "Chicago by Night", "uri": "wod://chronicles/Chicago%20by%20Night/characters/1"}
    And the resource wod://chronicles/Chicago%20by%20Night/characters/1 has {"game_line": "mage"}
    And the resource wod://chronicles/default/characters/1 has {"game_line": "vampire"}
    And wod_chronicles with {} shows {"chronicles": [{"name": "Chicago by Night", "default": true}, {"name": "default"}]}

  Scenario: A mistyped chronicle is refused, not created
    Given the server runs with --chronicle "Chicago"
    When I try create_character with {"name": "Armand", "game_line": "vampire", "chronicle": "Chicgo"}
    Then it is refused as NOT_FOUND with "has no 'Chicgo', but has: Chicago."
    And wod_chronicles with {} shows {"chronicles": [{"name": "Chicago", "version": 1}]}
    And create_character with {"name": "Armand", "game_line": "vampire"} shows {"chronicle": "Chicago"}

  Scenario: A renamed chronicle keeps everything
    Given a vampire named "Armand"
    And I call wod_chronicles with {"action": "create", "name": "Taken"}
    When I try wod_chronicles with {"action": "rename", "name": "default", "new_name": "taken"}
    Then it is refused as DUPLICATE_NAME with "already a chronicle named 'Taken'"
    When I call wod_chronicles with {"action": "rename", "name": "default", "new_name": "Paris"}
    Then get_character_by_name with {"name": "Armand", "chronicle": "Paris"} shows {"character_id": 1}
    And list_characters with {"chronicle": "default"} shows {"characters": []}

  Scenario: A chronicle belongs to its agent
    Given I call wod_chronicles with {"action": "create", "name": "Secret"}
    And a vampire named "Armand"
    When I am the agent "stranger"
    Then list_characters with {} shows {"characters": []}
    When I try get_world_state with {"chronicle": "Secret"}
    Then it is refused as NOT_FOUND with "Chronicle not found."

  Scenario: Undo brings a removed antagonist back, with its effects and its turn
    Given an antagonist named "Rocco" from the template "street_thug"
    And I call apply_status_effect with {"npc_id": 1, "effect_name": "Drunk"}
    And I call set_initiative with {"scene_id": "s", "entries": [{"npc_id": 1, "initiative_score": 9}, {"actor_name": "Dog", "initiative_score": 5}]}
    And I call remove_antagonist with {"npc_id": 1}
    Then wod_history with {"action": "undo"} shows {"undone": [{"tool": "remove_antagonist"}]}
    And get_current_turn with {"scene_id": "s"} shows {"current_actor": {"npc_id": 1}}
    And remove_status_effect with {"effect_id": 1} shows {"name": "Rocco"}

  Scenario: Undo goes further back each time, and keeps the rolls and the ids
    Given a vampire named "Armand"
    And I call award_xp with {"character_id": 1, "amount": 3}
    And I call roll_wod_pool with {"character_id": 1, "pool_size": 2, "spend_willpower": true}
    When I call wod_history with {"action": "undo", "count": 2}
    Then get_character with {"character_id": 1} shows {"xp": 0, "willpower_current": 5}
    And wod_history with {"action": "xp", "character_id": 1} shows {"ledger": []}
    And wod_history with {"action": "rolls"} shows {"rolls": [{"roll_id": 1}]}
    And wod_history with {} shows {"changes": [{"tool": "wod_history"}, {"tool": "roll_wod_pool", "undone": true}, {"tool": "award_xp", "undone": true}, {"tool": "create_character", "undone": null}]}
    When I try wod_history with {"action": "undo", "count": 2}
    Then it is refused as CANNOT_ACT with "Only 1 change can be undone"
    When I call wod_history with {"action": "undo"}
    Then create_character with {"name": "Armand", "game_line": "vampire"} shows {"character_id": 2}

  Scenario: Versions guard changes and show the past
    Given a vampire named "Armand"
    Then spend_resource with {"character_id": 1, "resource_name": "blood", "expected_version": 2} shows {"version": 3}
    When I try spend_resource with {"character_id": 1, "resource_name": "blood", "expected_version": 2}
    Then it is refused as VERSION_CONFLICT with "at version 3, not 2"
    And get_character with {"character_id": 1, "at_version": 2} shows {"blood_current": 10, "version": 2}
    When I try get_character with {"character_id": 1, "at_version": 1}
    Then it is refused as NOT_FOUND with "Character not found."
    When I try get_character with {"character_id": 1, "at_version": 4}
    Then it is refused as VERSION_NOT_FOUND with "versions 1 to 3"

  Scenario: Resources and prompts tell the story so far
    Given the dice are seeded with "239"
    And a vampire named "Armand"
    And an antagonist named "Rocco" from the template "hunter"
    And I call save_story_progress with {"summary": "The ghoul is missing"}
    And I call roll_initiative_for_scene with {"scene_id": "the docks", "actors": [{"character_id": 1}]}
    Then the resource wod://chronicles/default has {"characters": [{"name": "Armand"}], "antagonists": [{"name": "Rocco"}], "open_scenes": [{"scene_id": "the docks"}]}
    And the resource wod://chronicles/default/antagonists/1 has {"template": "hunter"}
    And the resource wod://chronicles/default/scenes/the%20docks has {"order": [{"initiative_score": 12}]}
    And the resource wod://chronicles/default/story has {"entries": [{"summary": "The ghoul is missing"}]}
    And the resource wod://chronicles/default/rolls has {"rolls": [{"actor": "Armand", "rolls": [10]}]}
    And the resource wod://templates says "Sabbat Shovelhead"
    And the resource wod://rules says "each 1 cancels a success"
    And the prompt wod_resume_story with {} says "> - Armand (character_id 1), vampire"
    And the prompt wod_make_character with {"game_line": "werewolf"} says "auspice: one of Ragabash"

  Scenario: A new chronicle is the current one
    Given I call wod_chronicles with {"action": "create", "name": "Paris"}
    Then create_character with {"name": "Armand", "game_line": "vampire"} shows {"chronicle": "Paris"}
