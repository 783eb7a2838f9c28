Feature: JSON-RPC and MCP, on the wires of the real binary

  @stdio @websocket @jsonrpc @initialize @list-tools @list-resources @call-tool
  Scenario Outline: The whole flow, message by message, over <wire>
    Given a bare connection over <wire>
    When I write {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "chess-agent", "version": "1.0.0"}}}
    Then the result has:
      | jsonrpc                                 | "2.0"      |
      | id                                      | 1          |
      | error                                   | absent     |
      | result.protocolVersion                  | 2024-11-05 |
      | result.capabilities.tools               | present    |
      | result.capabilities.resources.subscribe | true       |
      | result.serverInfo.name                  | present    |
    When I notify {"jsonrpc": "2.0", "method": "notifications/initialized"}
    And I write {"jsonrpc": "2.0", "id": "tools", "method": "tools/list"}
    Then the result has:
      | id                                                       | tools          |
      | result.tools.name=create_chess_game.inputSchema.type     | object         |
      | result.tools.name=make_chess_move.inputSchema.required   | has move       |
      | result.tools.name=get_board_state                        | present        |
      | result.tools.name=analyze_position                       | present        |
      | result.tools.name=get_legal_moves                        | present        |
      | result.tools.name=get_move_hint                          | present        |
    When I write {"jsonrpc": "2.0", "id": 3, "method": "resources/list"}
    Then the result has:
      | result.resources.uri=chess://game-sessions.mimeType | application/json |
      | result.resources.uri=chess://ai-systems             | present          |
      | result.resources.uri=chess://opening-book           | present          |
      | result.resources.uri=chess://training-stats         | present          |
      | result.resources.uri=chess://tactical-patterns      | present          |
    When I write {"jsonrpc": "2.0", "id": 4, "method": "tools/call", "params": {"name": "create_chess_game", "arguments": {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 1}}}
    Then the result has:
      | result.content.0.text | has Chess game created successfully! |
      | result.content.1.type | resource                             |
    When I hang up
    Then the server has let go of the connection

    Examples:
      | wire      |
      | stdio     |
      | WebSocket |

  @jsonrpc-errors @transport-errors
  Scenario Outline: A bad message gets its standard code, and the session goes on, over <wire>
    Given a bare connection over <wire>
    And I write {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "chess-agent", "version": "1.0.0"}}}
    And I notify {"jsonrpc": "2.0", "method": "notifications/initialized"}
    When I write {"jsonrpc": "2.0", "id": 2,
    Then the result has error.code -32700
    When I write {"id": 3, "method": "tools/list"}
    Then the result has:
      | id         | 3      |
      | error.code | -32600 |
      | result     | absent |
    When I write {"jsonrpc": "2.0", "id": 4, "method": "chess/castle"}
    Then the result has error.code -32601
    When I write {"jsonrpc": "2.0", "id": 5, "method": "tools/call", "params": {"name": "no_such_tool"}}
    Then the result has error.code -32602
    When I write {"jsonrpc": "2.0", "id": 6, "method": "ping"}
    Then the result has result {}

    Examples:
      | wire      |
      | stdio     |
      | WebSocket |

  @api-keys @websocket
  Scenario: A server with keys lets in only those who hold one
    Given the real binary listens, and Alice alone has a key
    Then a WebSocket without that key is refused with 401
    When I connect over WebSocket with the key
    And I play white against Negamax
    Then the result has status active

  @transport-errors @persistence
  Scenario: A game outlives a connection that is cut
    Given the real binary listens, and Alice alone has a key
    And I connect over WebSocket with the key
    And I play white against Negamax
    And I move "e4"
    When my connection is cut
    And I connect over WebSocket with the key
    And I call get_board_state for the game
    Then the result has:
      | moveHistory.0 | e4 |
      | moveHistory.# | 2  |
