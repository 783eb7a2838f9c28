Feature: Codenames over MCP
  Ruth and Rex are red's spymaster and operative; Bea and Bob are blue's.

  Background:
    Given the next deal is:
      | red      | APPLE, TREE, WHALE, SHIP, SNOW, RAY, PIANO, TIGER, CASTLE |
      | blue     | CAR, FOOTBALL, MOON, BREAD, NURSE, CLOCK, RIVER, MOUSE    |
      | neutral  | LAMP, CHAIR, CLOUD, PENCIL, BOOT, CANDLE, LADDER          |
      | assassin | SPIDER                                                    |

  @TC-014-1 @AC-014-1 @SC-014-1 @SC-014-3
  Scenario: The tools are there from the start
    Then the server lists the tools "create_game, join_game, start_game, give_clue, make_guess, end_turn, get_game_state, get_board_view, codenames_play_turn, codenames_wait, codenames_hint, codenames_manage"
    And their names, descriptions and input schemas fit in 10000 bytes

  @TC-014-2 @AC-014-2 @AC-014-3 @SC-014-2
  Scenario: What a schema says is what the server enforces
    Given a game in play
    Then the input schema of give_clue has:
      | required                  | ["game_id","player_token","word","number"] |
      | properties.number.type    | integer                                    |
      | properties.number.maximum | 9                                          |
    When Ruth calls give_clue with {"word": "OCEAN"}
    Then it is refused with "number"
    When Ruth gives the clue "OCEAN" 10
    Then it is refused as INVALID_ARGUMENTS
    When Ruth gives the clue "OCEAN" 9
    Then Rex is due to guess, with 10 left

  @TC-014-3 @AC-014-4 @SC-014-4
  Scenario: Each tool does its own job
    Given a game in play
    When Ruth calls give_clue with {"word": "OCEAN", "number": 2}
    And Rex calls make_guess with {"word": "WHALE"}
    And Rex calls end_turn
    Then the result has:
      | version       | 9    |
      | events.0.type | pass |
    And the history reads "start red; clue red OCEAN 2; guess red WHALE red; pass red"

  @TC-015-1 @AC-015-1 @SC-015-1 @SC-015-4 @SC-015-5
  Scenario: The rules can be read
    When the client reads "codenames://rules"
    Then the text says "9 cards and the other team 8; 7 cards are neutral"
    And the text says "A clue may not be"
    And the text says "number + 1 guesses"
    And the text says "A team wins when all its cards are revealed"
    And the text says "reveals the assassin"

  @TC-015-2 @AC-015-2 @SC-015-2 @SC-015-4
  Scenario: A game can be read as JSON
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And Rex guesses "WHALE"
    When the client reads "codenames://games/{game_id}"
    Then the result has:
      | turn.team  | red   |
      | turn.phase | guess |
    And the result shows only the colours of "WHALE"

  @TC-015-3 @AC-015-3 @SC-015-3
  Scenario Outline: A subscriber hears of each change
    Given a client on revision <revision>
    And a game in play
    And Ruth gives the clue "OCEAN" 2
    And the client subscribes to the game
    When Rex guesses "LAMP"
    Then the client is told that the game changed
    And Bea is due to give a clue

    Examples:
      | revision   |
      | 2025-06-18 |
      | 2026-07-28 |

  @TC-015-4 @AC-015-4 @SC-015-5 @SC-015-6
  Scenario: A newcomer learns the flow from the rules
    When the client reads "codenames://rules"
    Then the text says "## Flow of calls"
    And the text says "## Examples"
    And the text names the tools "create_game, join_game, start_game, codenames_wait, give_clue, make_guess, end_turn"

  @TC-NF001-1 @AC-NF001-1 @SC-NF001-1
  Scenario Outline: Every revision is told what the server offers
    Given a client on revision <revision>
    Then the server speaks <revision> and declares tools, prompts, completions and subscriptions

    Examples:
      | revision   |
      | 2024-11-05 |
      | 2025-03-26 |
      | 2025-06-18 |
      | 2025-11-25 |
      | 2026-07-28 |

  @TC-NF001-2 @AC-NF001-2 @SC-NF001-2
  Scenario: Results and refusals have their proper shapes
    Given a game in play
    When Ruth gives the clue "OCEAN" 2
    Then the result is text and structured content that fits the tool's output schema
    When Rex guesses "ZEBRA"
    Then it is refused as WORD_NOT_FOUND

  @TC-NF001-3 @AC-NF001-3 @SC-NF001-3
  Scenario Outline: A resource names its address and its type
    Given a game in play
    When the client reads "<uri>"
    Then the resource is "<uri>", of type "<type>"

    Examples:
      | uri                         | type             |
      | codenames://rules           | text/markdown    |
      | codenames://games/{game_id} | application/json |

  @TC-NF001-4 @AC-NF001-4 @SC-NF001-4
  Scenario Outline: A sampling request is complete, and starts afresh
    Given a client on revision <revision>
    And a game in play
    And the model will answer 'OCEAN 2'
    When the host has Ruth play
    Then the sampling request has a system prompt, a token limit, one user message and no borrowed context
    And the model's context holds the key for red

    Examples:
      | revision   |
      | 2024-11-05 |
      | 2026-07-28 |

  @TC-NF001-5 @AC-NF001-5 @SC-NF001-5
  Scenario Outline: A form is a flat object with a list of choices
    Given a client on revision <revision>
    And a game in play in which Rex is a person
    And Ruth gives the clue "OCEAN" 2
    And the person will answer '{"word": "LAMP"}'
    When the host has Rex play
    Then the form has the fields "word"
    And the form offers a pass and every word

    Examples:
      | revision   |
      | 2025-06-18 |
      | 2026-07-28 |

  Scenario: A game's address is completed for its agent only
    Given a game in play
    Then the game's id is completed for the creator, and not for a stranger

  Scenario: Prompts explain how to host and how to join
    Given a new game
    When the client gets the prompt codenames_host with {"theme": "space"}
    Then the text names the tools "create_game, join_game, start_game, give_clue"
    When the client gets the prompt codenames_join with {"game_id": "{game_id}", "role": "spymaster"}
    Then the text says "asking to be spymaster"
