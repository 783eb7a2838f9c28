Feature: The two rule sets

  Scenario Outline: 2 bashing, then 1 lethal
    Given the <rules> rules
    And a mortal named "Jo"
    And I call apply_damage with {"character_id": 1, "amount": 2, "damage_type": "bashing"}
    Then apply_damage with {"character_id": 1, "amount": 1, "damage_type": "lethal"} shows {"health_track": "<track>"}

    Examples:
      | rules | track              |
      | house | X\|X\|X\| \| \| \| |
      | v20   | X\|/\|/\| \| \| \| |

  Scenario Outline: Damage past a full track
    Given the <rules> rules
    And a <line> named "Jo"
    Then apply_damage with {"character_id": 1, "amount": 8, "damage_type": "<type>"} shows {"status": "<status>", "health_track": "<track>"}

    Examples:
      | rules | line    | type       | status        | track               |
      | house | mortal  | bashing    | Incapacitated | /\|/\|/\|/\|/\|/\|/ |
      | house | mortal  | lethal     | Incapacitated | X\|X\|X\|X\|X\|X\|X |
      | v20   | mortal  | bashing    | Incapacitated | X\|/\|/\|/\|/\|/\|/ |
      | v20   | mortal  | lethal     | Dead          | X\|X\|X\|X\|X\|X\|X |
      | v20   | vampire | lethal     | Torpor        | X\|X\|X\|X\|X\|X\|X |
      | v20   | vampire | aggravated | Dead          | *\|*\|*\|*\|*\|*\|* |

  Scenario Outline: A pool of 0
    Given the <rules> rules
    And the dice are seeded with "239"
    Then roll_wod_pool with {"pool_size": 0} shows {"rolls": <rolls>, "outcome": "<outcome>"}

    Examples:
      | rules | rolls | outcome |
      | house | [10]  | success |
      | v20   | []    | no_roll |

  Scenario Outline: The cost of an Attribute
    Given the <rules> rules
    And a mortal named "Jo" with {"wits": 3}
    Then get_trait_improvement_cost with {"character_id": 1, "trait_name": "wits"} shows {"cost": <cost>}

    Examples:
      | rules | cost |
      | house | 16   |
      | v20   | 12   |

  Scenario Outline: Wounds on a Virtue roll
    Given the <rules> rules
    And a vampire named "Armand"
    And I call apply_damage with {"character_id": 1, "amount": 2, "damage_type": "lethal"}
    Then roll_virtue_check with {"character_id": 1, "virtue_name": "courage"} shows {"pool_size": <dice>}

    Examples:
      | rules | dice |
      | house | 2    |
      | v20   | 3    |

  Scenario Outline: Paradox under v20
    Given the v20 rules
    And the dice are seeded with "<seed>"
    And a mage named "Mo" with {"arete": 3, "forces": 3, "prime": 2}
    Then roll_magick_effect with {"character_id": 1, "spheres": ["prime", "forces"], "is_coincidental": <coincidental>, "witnessed": <witnessed>} shows {"outcome": "<outcome>", "paradox_current": <paradox>}

    Examples:
      | seed | coincidental | witnessed | outcome | paradox |
      | 239  | true         | false     | success | 0       |
      | 239  | false        | false     | success | 1       |
      | 86   | false        | true      | failure | 0       |
      | 811  | true         | false     | botch   | 3       |
      | 811  | false        | false     | botch   | 4       |
      | 811  | false        | true      | botch   | 8       |

  Scenario: A chronicle keeps its rule set, whatever the server's flag
    Given the v20 rules
    And I call wod_chronicles with {"action": "create", "name": "Gentle", "rules": "house"}
    Then roll_wod_pool with {"pool_size": 0, "chronicle": "Gentle"} shows {"chance_die": true}
    And roll_wod_pool with {"pool_size": 0, "chronicle": "default"} shows {"outcome": "no_roll"}
