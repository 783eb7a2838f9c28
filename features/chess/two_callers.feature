@join_chess_game
Feature: Two callers play each other

  Scenario: The other side is open to whoever has the id
    When I call create_chess_game with {"aiOpponent": "open", "playerColor": "black"}
    Then the result has:
      | openSeat    | white   |
      | playerToken | present |
      | difficulty  | absent  |
    And the text says "$black"
    When Bob calls join_chess_game for the game
    Then the result has:
      | playerColor | white  |
      | yourTurn    | true   |
      | openSeat    | absent |
      | invite      | absent |
    And the text says "$white"
    And the text does not say "$black"

  @get_board_state
  Scenario: Waiting for my turn
    Given I play white against Bob's black
    And Bob waits for his turn
    When I move "d4"
    Then the result has:
      | aiResponse | absent |
      | yourTurn   | false  |
    When his wait ends
    Then the result has yourTurn true
    And the text says "White played: d4"

  @INVALID_STATE
  Scenario: Nobody moves out of turn
    Given I play white against Bob's black
    When Bob moves "e4"
    Then it is refused with INVALID_STATE (-32006)
    And the text says "It is White's turn, and you are Black."

  @session-tokens
  Scenario: A move needs its side's token, which its holder can replace
    Given I play white against Bob's black
    And I call playerToken "lost"
    When I call make_chess_move with {"sessionId": "$session", "move": "e4"}
    Then it is refused with INVALID_TOKEN (401)
    And the text says "needs your playerToken"
    When Bob calls join_chess_game with {"sessionId": "$session", "playerColor": "white"}
    Then it is refused with INVALID_STATE (-32006)
    When Bob calls join_chess_game with {"sessionId": "$session", "playerColor": "black"}
    And Bob calls resign_chess_game with {"sessionId": "$session", "playerToken": "$lost"}
    Then it is refused with INVALID_TOKEN (401)
    When Bob calls resign_chess_game with {"sessionId": "$session", "playerToken": "$black"}
    Then the result has winner white

  Scenario: One agent may hold both sides
    Given I call create_chess_game with {"aiOpponent": "open", "playerColor": "white"}
    And I call join_chess_game for the game
    And I move "e4"
    When I call make_chess_move with {"sessionId": "$session", "move": "c5", "playerToken": "$black"}
    Then the result has playerColor black
    When I call list_chess_games with {}
    Then the result has games.# 1

  Scenario: A game against the computer has no free side
    Given I play white against Negamax
    When I call join_chess_game for the game
    Then it is refused with INVALID_STATE (-32006)

  @session-tokens
  Scenario: A guest without a key claims the side with the invite, and plays with the token
    Given I call create_chess_game with {"aiOpponent": "open", "playerColor": "black"}
    And I call invite "invite"
    And Gus comes as a guest with "$invite"
    When Gus calls get_board_state for the game
    Then the result has openSeat white
    When Gus calls join_chess_game for the game
    And Gus calls make_chess_move with {"sessionId": "$session", "move": "e4"}
    Then it is refused with INVALID_TOKEN (401)
    When Gus calls join_chess_game with {"sessionId": "$session", "playerColor": "white"}
    Then it is refused with FORBIDDEN (403)
    When Gus comes as a guest with "$white"
    And Gus calls make_chess_move with {"sessionId": "$session", "move": "e4"}
    Then the result has move e4
    When Gus reads chess://game-sessions/$session
    Then the result has playerColor white

  Scenario: A token of another game is not passed over
    Given I play white against Negamax
    When I call make_chess_move with {"sessionId": "$session", "move": "e4", "playerToken": "other"}
    Then it is refused with INVALID_TOKEN (401)
    And the text says "leave out playerToken"
