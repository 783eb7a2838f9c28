Feature: Built-in players and hints
  Ruth and Rex are red's spymaster and operative; Bea and Bob are blue's.

  Background:
    Given the next deal is:
      | red      | APPLE, TREE, WHALE, SHIP, SNOW, RAY, PIANO, TIGER, CASTLE |
      | blue     | CAR, FOOTBALL, MOON, BREAD, NURSE, CLOCK, RIVER, MOUSE    |
      | neutral  | LAMP, CHAIR, CLOUD, PENCIL, BOOT, CANDLE, LADDER          |
      | assassin | SPIDER                                                    |

  Scenario: Four bots play a whole game within the call that starts it
    Given the creator calls create_game with {"seed": "four bots"}
    When the creator calls start_game with {"fill_with_bots": true}
    Then the result has 4 "players"
    And the result has:
      | status     | finished        |
      | end_reason | all_words_found |
    And every clue in the history names as many of its team's cards as its number

  Scenario: One person gets three bots, and is due when the call returns
    Given the creator calls create_game with {"seed": "alone"}
    And "Ada" joins as "USER" with {"role": "operative"}
    When the creator calls start_game with {"fill_with_bots": true}
    Then the result has:
      | turn.player_ids | ["p1"]   |
      | players.0.bot   | (absent) |
      | players.3.bot   | true     |
    And the result does not hold "meant"

  Scenario: Easy bots oppose a newcomer, whose own partner does its best
    Given the creator calls create_game with {"seed": "alone"}
    And "Ada" joins as "USER" with {"team": "red", "role": "operative"}
    When the creator calls start_game with {"fill_with_bots": true, "easy": true}
    Then only the blue team is easy

  Scenario: A bot joins without a name, a type or a token
    Given a new game
    When the creator calls join_game with {"bot": true, "team": "blue"}
    Then the result holds no token
    And the game has:
      | players.0.name        | Bot 1 |
      | players.0.player_type | LLM   |
      | players.0.bot         | true  |
      | players.0.team        | blue  |
    When the creator calls codenames_manage with {"command": "reissue_token", "player_id": "p1"}
    Then it is refused as NOT_SEAT_HOLDER

  Scenario Outline: Only a bot may leave out its name and type, and a bot is no person
    Given a new game
    When the creator calls join_game with <arguments>
    Then it is refused with "<message>"

    Examples:
      | arguments                            | message                         |
      | {"player_type": "LLM"}               | Player name cannot be empty     |
      | {"player_name": "Ada"}               | Player type must be USER or LLM |
      | {"bot": true, "player_type": "USER"} | A bot is not a person           |

  Scenario: A bot operative answers a clue within the call, and knows when to stop
    Given a game in play
    And Rex calls codenames_manage with {"command": "leave", "use_bot": true}
    When Ruth gives the clue "HARPOON" 2
    Then the text says "red guessed WHALE: red, correct (by bot)"
    And the history reads "start red; leave red; join red; clue red HARPOON 2; guess red WHALE red; guess red SHIP red; pass red"

  Scenario: A bot takes over at once from a leaver who was due
    Given a game in play
    When Ruth calls codenames_manage with {"command": "leave", "use_bot": true}
    Then the result has:
      | events.2.type   | clue     |
      | events.2.bot    | true     |
      | events.2.meant  | (absent) |
      | turn.player_ids | ["p2"]   |
    And the result shows no colours

  Scenario: Whoever seats a bot as spymaster does not see its key
    Given a game in play
    And Ruth calls codenames_manage with {"command": "leave"}
    When an onlooker calls join_game with {"bot": true}
    Then the text says "red clue: "
    And the result shows no colours

  Scenario: A bot leaves the guessing to a teammate who is not one
    Given a game in play in which Rita is a second red operative
    And Rex calls codenames_manage with {"command": "leave", "use_bot": true}
    When Ruth gives the clue "ORCHARD" 1
    Then Rita is due to guess, with 2 left
    When Rita calls codenames_manage with {"command": "leave"}
    Then the text says "(by bot)"
    And Bea is due to give a clue

  Scenario Outline: A game that a crash left with a bot due goes on
    Given a game in play
    When the server dies just as a bot in Ruth's seat is due, and then Rex calls <tool>
    Then the result has:
      | turn.player_ids | ["p2"] |

    Examples:
      | tool           |
      | codenames_wait |
      | get_board_view |
      | codenames_hint |

  Scenario: A repeated request does not make the bots move twice
    Given a game in play
    And Rex calls codenames_manage with {"command": "leave", "use_bot": true}
    When every call carries the request id "clue-1"
    And Ruth gives the clue "HARPOON" 2
    And Ruth gives the clue "HARPOON" 2
    Then the text says "red guessed WHALE: red, correct (by bot)"
    And the game has 7 "history"

  Scenario: The bot moves for a model that keeps answering badly, and only once
    Given a game in play
    And the model will answer 'TIGERS 1'
    And the model will answer 'TIGERS 1'
    And the model will answer 'TIGERS 1'
    And the model will answer '{"guesses": []}'
    When the host has Ruth and Rex play
    Then the model was asked 4 times
    And the game has:
      | history.1.player_id | p1       |
      | history.1.bot       | true     |
      | history.2.type      | pass     |
      | history.2.bot       | (absent) |

  Scenario: The bot leaves alone a seat that the client's own model may mean to play
    Given a client that can only call tools
    And a game in play
    When the host has Ruth and Rex play
    Then the text says "With use_bot, the bot moves for the model."
    And Ruth is due to give a clue
    When the host has the bot play for Ruth
    Then the text says "(by bot)"

  Scenario: The host asks for the bot
    Given a game in play
    When the host has the bot play for Ruth
    Then the model was asked 0 times
    And the game has:
      | history.1.bot | true |

  Scenario: Without a fallback the bot can't be asked for
    Given a game in play without a fallback
    When the host has the bot play for Ruth
    Then it is refused as FALLBACK_FORBIDDEN

  Scenario: A person's seat is never played for them
    Given a client that can only call tools
    And a game in play in which Ruth is a person
    When the host has the bot play for Ruth
    Then the result has:
      | stopped_reason | unsupported |
    And Ruth is due to give a clue

  Scenario: A spymaster's hint can be played, and the table learns only that it was taken
    Given a game in play
    When Ruth calls codenames_hint
    Then the result has 3 "clues"
    And the text says "The nearest wrong card is"
    When Ruth calls codenames_hint
    Then the history reads "start red; hint red"
    And the game has:
      | history.1.word | (absent) |
    And Ruth can give the first clue of the hint

  Scenario: An operative's hint
    Given a game in play
    And Ruth gives the clue "KEYBOARD" 1
    When Rex calls codenames_hint
    Then the result has:
      | guesses.0.word | PIANO                      |
      | advice         | The bot would guess PIANO. |
    And the result shows no colours

  Scenario: Hints are for the seat that is due
    Given a game in play
    When Bea calls codenames_hint
    Then it is refused as NOT_YOUR_TURN

  Scenario: A hint does not give a private key away
    Given a game in play in which Ruth is private
    When Ruth calls codenames_hint
    Then it is refused as KEY_IS_PRIVATE

  Scenario: Words that the bots lack are named before the game, which they still finish
    When a game created with the words "Whale, ice cream" and 23 others
    Then the result has 23 "unknown_words"
    When the creator calls join_game with {"bot": true}
    Then the text says "lack 23 of the words: XQAZ, XQBZ"
    When the creator calls start_game with {"fill_with_bots": true}
    Then the text says "lack 23 of the words"
    And the result has:
      | status | finished |

  Scenario: Two words run together are not one word
    Given a game in play
    When Ruth gives the clue "REDFRUIT" 1
    Then it is refused with "Clue must be exactly one word. REDFRUIT is RED and FRUIT run together"
    When Ruth gives the clue "GREENHOUSE" 1
    Then Rex is due to guess, with 2 left
