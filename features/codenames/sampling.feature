Feature: Asking models for their moves
  Ruth and Rex are red's spymaster and operative; Bea and Bob are blue's.
  The host holds their tokens, and its client can sample.

  Background:
    Given the next deal is:
      | red      | APPLE, TREE, WHALE, SHIP, SNOW, RAY, PIANO, TIGER, CASTLE |
      | blue     | CAR, FOOTBALL, MOON, BREAD, NURSE, CLOCK, RIVER, MOUSE    |
      | neutral  | LAMP, CHAIR, CLOUD, PENCIL, BOOT, CANDLE, LADDER          |
      | assassin | SPIDER                                                    |

  @TC-016-1 @AC-016-1 @SC-016-1 @SC-016-4
  Scenario: A spymaster is asked with the key
    Given a game in play
    And the model will answer '{"word": "ocean", "number": 2}'
    When the host has Ruth play
    Then the model was asked 1 time
    And the model's context holds the key for red
    And the question says "You are a spymaster"
    And Rex is due to guess, with 3 left

  @TC-016-2 @AC-016-2 @SC-016-1 @SC-016-4
  Scenario: An operative is asked with the clue and the words
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And the model will answer '{"guesses": ["whale", "ship"]}'
    When the host has Rex play
    Then the model's context has:
      | clue.word         | OCEAN |
      | guesses_remaining | 3     |
    And the model's context lists 25 words and no hidden colour
    And the history reads "start red; clue red OCEAN 2; guess red WHALE red; guess red SHIP red; pass red"

  @TC-016-3 @AC-016-3 @SC-016-2
  Scenario: An answer meets the same rules as a call
    Given a game in play
    And the model will answer '{"word": "apple", "number": 1}'
    And the model will answer '{"word": "fruit", "number": 15}'
    And the model will answer '{"word": "fruit", "number": 1}'
    When the host has Ruth play
    Then question 2 says "Clue word cannot match board words"
    And question 3 says "Clue number must be 0-9"
    And the history reads "start red; clue red FRUIT 1"

  @TC-016-4 @AC-016-4 @SC-016-3
  Scenario: A request that times out leaves the seat due
    Given a server that waits 50ms for an answer
    And a client on revision 2025-11-25
    And the model never answers
    And a game in play without a fallback
    When the host has Ruth play
    Then the result has:
      | stopped_reason | timeout |
    And the text says "Call codenames_play_turn again, or move with the seat's own token"
    When Ruth gives the clue "OCEAN" 2
    Then the history reads "start red; clue red OCEAN 2"

  Scenario: A refused request leaves the moves before it standing
    Given a client on revision 2025-11-25
    And a game in play without a fallback
    And the model will answer '{"word": "ocean", "number": 2}'
    And the model will then refuse
    When the host has Ruth and Rex play
    Then the result has:
      | stopped_reason | failed |
      | events.0.word  | OCEAN  |
    And Rex is due to guess, with 3 left

  @TC-017-1 @AC-017-1 @SC-017-3
  Scenario: A spymaster's context has every card's colour
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And Rex guesses "WHALE, LAMP"
    And the model will answer '{"word": "night", "number": 2}'
    When the host has Bea play
    Then the model's context holds the key for blue
    And the model's context has:
      | history.0.revealed.0 | {"color":"red","word":"WHALE"}    |
      | history.0.revealed.1 | {"color":"neutral","word":"LAMP"} |

  @TC-017-2 @AC-017-2 @SC-017-1 @SC-017-4
  Scenario: An operative's context has the present clue and no hidden colour
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And Rex guesses "WHALE, LAMP"
    And Bea gives the clue "NIGHT" 1
    And the model will answer '{"guesses": ["moon"]}'
    When the host has Bob play
    Then the model's context has:
      | team | blue                        |
      | clue | {"number":1,"word":"NIGHT"} |
    And the model's context lists 23 words and no hidden colour

  @TC-017-3 @AC-017-3 @SC-017-2
  Scenario: The context tells earlier turns, briefly
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And Rex guesses "WHALE, LAMP"
    And Bea gives the clue "NIGHT" 1
    And Bob guesses "MOON, CLOCK"
    And the model will answer '{"word": "fruit", "number": 2}'
    When the host has Ruth play
    Then the model's context has:
      | history.0.clue.word       | OCEAN |
      | history.1.team            | blue  |
      | history.1.clue.word       | NIGHT |
      | history.1.revealed.1.word | CLOCK |
    And the question is shorter than 2500 characters

  @TC-017-3 @AC-017-3 @SC-016-1 @SC-017-2
  Scenario: An operative's context tells earlier turns and the score
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And Rex guesses "WHALE, LAMP"
    And Bea gives the clue "NIGHT" 1
    And Bob guesses "MOON, CLOCK"
    And Ruth gives the clue "FRUIT" 2
    And the model will answer '{"guesses": []}'
    When the host has Rex play
    Then the model's context has:
      | history.0.team     | red                                                                |
      | history.0.clue     | {"number":2,"word":"OCEAN"}                                        |
      | history.0.revealed | [{"color":"red","word":"WHALE"},{"color":"neutral","word":"LAMP"}] |
      | history.1.team     | blue                                                               |
      | history.1.clue     | {"number":1,"word":"NIGHT"}                                        |
      | history.1.revealed | [{"color":"blue","word":"MOON"},{"color":"blue","word":"CLOCK"}]   |
      | words_left         | {"blue":6,"red":8}                                                 |

  @TC-017-4 @AC-017-4 @SC-017-1
  Scenario: A spymaster's knowledge and reasoning reach neither the operative nor the host
    Given a game in play
    And the model will answer '{"word": "ocean", "number": 2, "reasoning": "keep off the arachnid"}'
    And the model will answer '{"guesses": []}'
    When the host has Ruth and Rex play
    Then question 1 says "your_words"
    And the model's context lists 25 words and no hidden colour
    And the result shows no colours
    And nothing that the client was sent holds "arachnid"

  Scenario Outline: Clues are found in untidy replies
    Given a game in play
    And the model will answer '<reply>'
    When the host has Ruth play
    Then the history reads "start red; clue red TIDE 2"

    Examples:
      | reply                                                                       |
      | ```json\n{"word": "Tide", "number": 2}\n```                                 |
      | Both are wet.\n{"word": "tide", "number": "2"}\nEnjoy!                      |
      | Maybe {"word":"sea","number":3}? Final: {"word":"tide","number":2}          |
      | <think>{"word":"sea","number":3} is risky</think>{"word":"tide","number":2} |
      | TIDE 2                                                                      |

  Scenario Outline: A bad reply is asked again, with the reason
    Given a game in play
    And the model will answer '<reply>'
    And the model will answer 'TIDE 2'
    When the host has Ruth play
    Then question 2 says "<reason>"
    And the history reads "start red; clue red TIDE 2"

    Examples:
      | reply                          | reason                        |
      | {"word":"deep-sea","number":2} | Clue must be exactly one word |
      | {"word":"tide","number":       | cut off                       |
      |                                | empty                         |
      | Clue: SEA 3\nClue: WET 2       | several candidates            |

  Scenario: A list with a word that is not on the board reveals nothing
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And the model will answer '{"guesses": ["whale", "ocean"]}'
    And the model will answer '{"guesses": ["ship", "SHIP", "lamp", "spider"]}'
    When the host has Rex play
    Then question 2 says "Word not found on board"
    And the history reads "start red; clue red OCEAN 2; guess red SHIP red; guess red LAMP neutral"

  @SC-010-2 @SC-016-2
  Scenario: A list with a word that is already revealed reveals nothing
    Given a game in play
    And Ruth gives the clue "OCEAN" 2
    And Rex guesses "WHALE"
    And the model will answer '{"guesses": ["ray", "whale"]}'
    And the model will answer '{"guesses": ["ship"]}'
    When the host has Rex play
    Then question 2 says "Word already revealed"
    And the history reads "start red; clue red OCEAN 2; guess red WHALE red; guess red SHIP red; pass red"

  Scenario: After three bad answers the seat is still due, and the host learns nothing from them
    Given a game in play without a fallback
    And the model will answer 'TIGERS 1'
    And the model will answer 'TIGERS 1'
    And the model will answer 'TIGERS 1'
    When the host has Ruth play
    Then the model was asked 3 times
    And the result has:
      | stopped_reason | bad_answers |
    And the result does not hold "TIGERS"
    And Ruth is due to give a clue

  Scenario: Under strict rules an empty list is no answer
    Given a game in play under strict rules
    And Ruth gives the clue "OCEAN" 2
    And the model will answer '{"guesses": []}'
    And the model will answer '{"guesses": "whale"}'
    When the host has Rex play
    Then question 2 says "at least one guess"
    And the history reads "start red; clue red OCEAN 2; guess red WHALE red; pass red"

  Scenario Outline: An answer about a board that has since changed is dropped
    Given a client on revision <revision>
    And a game in play in which Rita is a second red operative
    And Ruth gives the clue "OCEAN" 2
    And the model will answer '{"guesses": ["lamp"]}'
    And meanwhile Rita will guess "WHALE"
    And the model will answer '{"guesses": ["ship"]}'
    When the host has Rex play
    Then the model's context has:
      | guesses_remaining | 2 |
    And the history reads "start red; clue red OCEAN 2; guess red WHALE red; guess red SHIP red; pass red"

    Examples:
      | revision   |
      | 2025-11-25 |
      | 2026-07-28 |

  Scenario: Nobody is asked on a stale version, a bad token or an unstarted game
    Given a game in play
    When the creator calls codenames_play_turn with {"player_tokens": ["seat_wrong"]}
    Then it is refused as INVALID_TOKEN
    When the host, expecting version 5, has Ruth play
    Then it is refused as VERSION_CONFLICT
    Given a new game
    And "Ada" joins as "LLM"
    When the host has Ada play
    Then it is refused as GAME_NOT_STARTED
    And the model was asked 0 times

  Scenario: A seat whose token was not given is never asked
    Given a game in play
    When the host has Rex and Bea and Bob play
    Then the model was asked 0 times
    And the result has:
      | stopped_reason | other_seat_due |
