Feature: The OpenAI opponent is a language model

  @AI_UNAVAILABLE
  Scenario: Without sampling or an endpoint it is unavailable
    When I call create_chess_game with {"aiOpponent": "OpenAI", "playerColor": "white"}
    Then it is refused with AI_UNAVAILABLE (-32003)
    And the error's data has:
      | requestedAI | OpenAI                   |
      | reason      | has GAMETABLE_OPENAI_URL |
      | availableAI | has Negamax              |

  @twelve-opponents
  Scenario Outline: The client's model moves, and an illegal reply is asked again
    Given clients speak revision <revision>
    And my client's model replies {"move": "e4"}, then I have no idea, then Qh8, then {"move": "Nf3"}
    And I play black against OpenAI
    When I move "c5"
    Then the result has:
      | moveHistory | ["e4", "c5", "Nf3"] |
      | fallback    | absent              |
    And the model has been asked 4 times
    And its last question says "Qh8"
    When I call list_chess_games with {}
    Then the result has games.# 1

    Examples:
      | revision   |
      | 2025-06-18 |
      | 2026-07-28 |

  Scenario: After three bad replies the engine moves, and that is labelled
    Given my client's model replies Ke5
    And I play white against OpenAI
    When I move "e4"
    Then the result has:
      | aiResponse | present                        |
      | fallback   | has no legal move in 3 replies |
    And the text says "(fallback: Negamax chose it"
    When I call get_board_state for the game
    Then the result has pgn has {fallback:

  @AI_UNAVAILABLE
  Scenario: With fallback none, the game waits for the model
    Given my client's model replies no, then no, then no, then no, then no, then no, then e5
    And I call create_chess_game with {"aiOpponent": "OpenAI", "playerColor": "white", "fallback": "none"}
    When I move "e4"
    Then the result has:
      | moveHistory | ["e4"]            |
      | aiResponse  | absent            |
      | yourTurn    | false             |
      | notice      | has no legal move |
    When I move "d4"
    Then it is refused with AI_UNAVAILABLE (-32003)
    When I call get_board_state for the game
    Then the result has moveHistory ["e4", "e5"]

  Scenario: A refused sampling request loses no move on the newest revision
    Given my client's model replies with an error, then e5
    And I play white against OpenAI
    When I move "e4"
    Then the call fails
    When I move "e4"
    Then the result has moveHistory ["e4", "e5"]

  Scenario: On an older revision the engine then moves
    Given clients speak revision 2025-06-18
    And my client's model replies with an error
    And I play white against OpenAI
    When I move "e4"
    Then the result has fallback the model gave no move (the client failed to answer)

  Scenario: An endpoint moves, also after being busy and broken
    Given an endpoint replies 429, then 503, then I will play **c5**.
    And I play white against OpenAI
    When I move "e4"
    Then the result has:
      | aiResponse | c5     |
      | fallback   | absent |
    And its last question says "1. e4"

  Scenario Outline: An endpoint that fails is stood in for
    Given an endpoint replies <reply>
    And the server runs with "--openai-timeout <timeout>"
    And I play white against OpenAI
    When I move "e4"
    Then the result has fallback has <reason>
    And the text does not say "secret-key"

    Examples:
      | reply | timeout | reason                  |
      | 401   | 30s     | GAMETABLE_OPENAI_KEY    |
      | 500   | 30s     | 500                     |
      | never | 100ms   | not answer within 100ms |

  Scenario: The model is told the game's difficulty
    Given an endpoint replies e4
    When I call create_chess_game with {"aiOpponent": "OpenAI", "playerColor": "black", "difficulty": 7}
    Then the result has:
      | aiOpponent | OpenAI |
      | difficulty | 7      |
    And its last question says ""difficulty":7"

  @AI_UNAVAILABLE
  Scenario: A key that may spend nothing causes no call to the endpoint
    Given an endpoint replies e4
    And I hold a key
    When I call create_chess_game with {"aiOpponent": "OpenAI", "playerColor": "black"}
    Then it is refused with AI_UNAVAILABLE (-32003)
    When I call create_tournament with {"agentId": "cup", "playerColor": "black", "difficulty": 1}
    Then the result has games.aiOpponent=OpenAI.outcome unavailable
    When I call analyze_position with {"fen": "startpos", "consult": ["OpenAI"], "depth": 1}
    Then the result has consultation.silent.OpenAI has may not spend
    And the model has been asked 0 times
