@create_tournament @get_tournament_status @tournament
Feature: Tournaments

  Scenario: One game against each opponent, with the unavailable reported
    When I call create_tournament with {"agentId": "agent-d", "playerColor": "black", "difficulty": 1}
    And I call sessions.Negamax "session"
    And I call totalGames "total"
    Then the result has:
      | agentId                           | agent-d      |
      | games.#                           | 12           |
      | activeGames                       | $total       |
      | sessions.#                        | $total       |
      | games.aiOpponent=OpenAI.outcome   | unavailable  |
      | games.aiOpponent=OpenAI.reason    | has sampling |
      | games.aiOpponent=MCTS.movesPlayed | 1            |
      | games.aiOpponent=MCTS.yourTurn    | true         |
      | performanceRating                 | absent       |
    And the text says "Negamax: $session, your turn after "
    When I move "Nf6"
    Then the result has tournamentId has tournament-

  @whole-game
  Scenario: A tournament runs through
    Given my client's model replies e4
    And I call create_tournament with {"agentId": "cup", "playerColor": "black", "difficulty": 2, "seed": "7"}
    Then the result has:
      | games.aiOpponent=OpenAI.lastMove | e4 |
    Given I call sessions.Negamax "session"
    And I call totalGames "total"
    And I call get_board_state for the game
    When I play random moves to the end, knowing only the data
    And I resign every active game of the tournament "cup"
    And I call get_tournament_status with {"agentId": "cup"}
    Then the result has:
      | complete                        | true        |
      | losses                          | $total      |
      | score                           | 0           |
      | performanceRating               | present     |
      | games.aiOpponent=Negamax.reason | checkmate   |
      | games.aiOpponent=MCTS.reason    | resignation |
    When I call list_chess_games with {}
    Then the result has tournaments.0.complete true

  Scenario: Its games are played at its difficulty
    Given I call create_tournament with {"agentId": "cup", "playerColor": "white", "difficulty": 3}
    And I call sessions.MCTS "session"
    When I call get_board_state for the game
    Then the result has:
      | aiOpponent  | MCTS  |
      | playerColor | white |
      | difficulty  | 3     |

  Scenario: A win scores a point
    Given my client's model replies f3, then g4
    And I call create_tournament with {"agentId": "cup", "playerColor": "black", "difficulty": 1}
    And I call sessions.OpenAI "session"
    And I move "e5"
    And I move "Qh4"
    When I call get_tournament_status with {"agentId": "cup"}
    Then the result has:
      | wins                            | 1     |
      | score                           | 1     |
      | games.aiOpponent=OpenAI.outcome | win   |
      | complete                        | false |
    And the text says "Score: 1 of 1 (won 1, drawn 0, lost 0)."

  Scenario: A draw scores half a point
    Given my client's model replies Nf3, then Ng1, then Nf3, then Ng1
    And I call create_tournament with {"agentId": "cup", "playerColor": "black", "difficulty": 1}
    And I call sessions.OpenAI "session"
    And I move "Nf6"
    And I move "Ng8"
    And I move "Nf6"
    And I move "Ng8"
    When I call get_tournament_status with {"agentId": "cup"}
    Then the result has:
      | draws                           | 1    |
      | score                           | 0.5  |
      | games.aiOpponent=OpenAI.outcome | draw |

  Scenario: The label is no proof of identity
    Given I call create_tournament with {"agentId": "cup", "playerColor": "white"}
    And I call tournamentId "mine"
    When Mallory calls get_tournament_status with {"agentId": "cup"}
    Then it is refused with RESOURCE_NOT_FOUND (-32007)
    When Mallory calls get_tournament_status with {"agentId": "cup", "tournamentId": "$mine"}
    Then it is refused with RESOURCE_NOT_FOUND (-32007)
    When Mallory calls create_tournament with {"agentId": "cup", "playerColor": "black"}
    And I call get_tournament_status with {"agentId": "cup"}
    Then the result has tournamentId $mine

  Scenario: A label names its latest tournament, and a repeated request starts none
    Given I send request "t1": create_tournament with {"agentId": "cup", "playerColor": "white", "difficulty": 3}
    And I call tournamentId "first"
    And I call create_tournament with {"agentId": "cup", "playerColor": "white", "difficulty": 4}
    When I send request "t1": create_tournament with {"agentId": "cup", "playerColor": "white", "difficulty": 3}
    Then the result has tournamentId $first
    When I call get_tournament_status with {"agentId": "cup"}
    Then the result has difficulty 4
    When I call get_tournament_status with {"agentId": "cup", "tournamentId": "$first"}
    Then the result has difficulty 3

  @RATE_LIMITED
  Scenario: A tournament counts as one game
    Given the server runs with "--games-per-agent 2"
    And I hold a key
    And I call create_tournament with {"agentId": "cup", "playerColor": "white"}
    And I play white against Negamax
    When I call create_tournament with {"agentId": "shield", "playerColor": "white"}
    Then it is refused with RATE_LIMITED (-32005)
    And the error's data has:
      | limit               | active_games |
      | retry_after_seconds | > 0          |

  @tournament_standings
  Scenario: The standings are a resource of their owner's
    Given I call create_tournament with {"agentId": "cup", "playerColor": "white", "difficulty": 1}
    And I call tournamentId "cup"
    When I read chess://tournaments/$cup
    Then the result has agentId cup
