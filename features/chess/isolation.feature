@isolation
Feature: Each agent has its own games

  @SESSION_NOT_FOUND @error-format
  Scenario: An unknown id is answered with my active games
    Given I play white against Negamax
    When I call get_board_state with {"sessionId": "invalid-session-id"}
    Then it is refused with SESSION_NOT_FOUND (-32002)
    And the error's data has:
      | sessionId      | invalid-session-id |
      | activeSessions | ["$session"]       |

  Scenario Outline: Another agent's game is not found
    Given I play white against <opponent>
    When Mallory calls <tool> with {"sessionId": "$session"<more>}
    Then it is refused with SESSION_NOT_FOUND (-32002)
    And the error's data has:
      | activeSessions | [] |

    Examples:
      | opponent    | tool              | more                                  |
      | Negamax     | get_board_state   |                                       |
      | Negamax     | get_legal_moves   |                                       |
      | Negamax     | make_chess_move   | , "move": "e4"                        |
      | Negamax     | resign_chess_game |                                       |
      | Negamax     | analyze_position  |                                       |
      | Negamax     | get_move_hint     |                                       |
      | Negamax     | review_chess_game |                                       |
      | Negamax     | join_chess_game   |                                       |
      | Bob's black | join_chess_game   |                                       |
      | Bob's black | make_chess_move   | , "move": "e4", "playerToken": "nope" |

  @RESOURCE_NOT_FOUND
  Scenario: Nor can it be read, listed, completed or followed
    Given clients speak revision 2025-11-25
    And I play white against Negamax
    When Mallory reads chess://game-sessions/$session
    Then it is refused with RESOURCE_NOT_FOUND (-32007)
    When Mallory subscribes to chess://game-sessions/$session
    Then it is refused with RESOURCE_NOT_FOUND (-32007)
    When Mallory reads chess://game-sessions
    Then the result has sessions {}
    When Mallory completes a game's id
    Then the result has values []
    When I complete a game's id
    Then the result has values ["$session"]
