Feature: The specification's error codes

  @TOOL_EXECUTION_ERROR
  Scenario: A fault of the server has chess's code, and keeps its details in the log
    Given I play white against Negamax
    And the game's record is damaged
    When I move "e4"
    Then it is refused with TOOL_EXECUTION_ERROR (-32008)
    And the text does not say "json"

  @RATE_LIMITED @rate-limits
  Scenario: Too many moves
    Given the server runs with "--moves-per-minute 1"
    And I hold a key
    And I play white against Negamax
    And I move "e4"
    When I move "d4"
    Then it is refused with RATE_LIMITED (-32005)
    And the text says "Retry in"

  @RESOURCE_NOT_FOUND
  Scenario: An unknown resource
    When I read chess://endgames
    Then it is refused with RESOURCE_NOT_FOUND (-32007)

  @error-format
  Scenario: With --jsonrpc-errors, an older client gets JSON-RPC errors
    Given the server runs with "--jsonrpc-errors"
    And clients speak revision 2024-11-05
    And I play white against Negamax
    When I move "Ke1"
    Then the answer is the JSON-RPC error -32001 "Invalid chess move" with chessError INVALID_MOVE
    When I call get_board_state with {"sessionId": "invalid-session-id"}
    Then the answer is the JSON-RPC error -32002 "Chess game session not found" with chessError SESSION_NOT_FOUND
    When I call create_chess_game with {"aiOpponent": "OpenAI", "playerColor": "white"}
    Then the answer is the JSON-RPC error -32003 "AI system temporarily unavailable" with chessError AI_UNAVAILABLE
    When I call join_chess_game for the game
    Then the answer is the JSON-RPC error -32006 "Invalid session state" with chessError INVALID_STATE
    When I read chess://game-sessions/nothing
    Then the answer is the JSON-RPC error -32007 "Resource not found" with chessError RESOURCE_NOT_FOUND
    When I read chess://endgames
    Then the answer is the JSON-RPC error -32007 "Resource not found" with chessError RESOURCE_NOT_FOUND
    When I call resign_chess_game for the game
    And I move "e4"
    Then the answer is the JSON-RPC error -32004 "Game already ended" with chessError GAME_ENDED

  @rate-limits
  Scenario: With --jsonrpc-errors, a used-up limit is a JSON-RPC error
    Given the server runs with "--jsonrpc-errors --moves-per-minute 1"
    And clients speak revision 2024-11-05
    And I hold a key
    And I play white against Negamax
    And I move "e4"
    When I move "d4"
    Then the answer is the JSON-RPC error -32005 "Rate limit exceeded" with chessError RATE_LIMITED

  Scenario: With --jsonrpc-errors, a fault of the server is a JSON-RPC error
    Given the server runs with "--jsonrpc-errors"
    And clients speak revision 2024-11-05
    And I play white against Negamax
    And the game's record is damaged
    When I move "e4"
    Then the answer is the JSON-RPC error -32008 "Tool execution failed" with chessError TOOL_EXECUTION_ERROR

  Scenario Outline: Otherwise a refusal is a result
    Given the server runs with "<flag>"
    And clients speak revision <revision>
    And I play white against Negamax
    When I move "Ke1"
    Then it is refused with INVALID_MOVE (-32001)

    Examples:
      | flag             | revision   |
      | --jsonrpc-errors | 2026-07-28 |
      |                  | 2024-11-05 |
