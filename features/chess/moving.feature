@make_chess_move
Feature: Making moves

  @call-tool
  Scenario: A move costs one call
    Given I play white against Negamax
    When I move "e2-e4"
    And I call aiResponse "reply"
    Then the result has:
      | move        | e4               |
      | moveHistory | ["e4", "$reply"] |
      | currentTurn | white            |
      | gameStatus  | active           |
      | winner      | absent           |
      | evaluation  | absent           |
      | moveTime    | < 5              |
      | legalMoves  | has Nf3          |
      | version     | 3                |
    And the text says "Move executed: e4"
    And the text says "Negamax responds: $reply"
    And the result embeds the game's resource as it now reads

  @move-legality
  Scenario Outline: Moves as people and models write them
    Given I play white against Negamax from "r3k2r/1P2pppp/8/3pP3/8/8/3P4/RN2K2R w KQkq d6 0 9"
    When I move "<written>"
    Then the result has move <canonical>

    Examples:
      | written   | canonical |
      | 9. d4!    | d4        |
      | ♘c3       | Nc3       |
      | 0-0       | O-O       |
      | exd6 e.p. | exd6      |
      | b7a8n     | bxa8=N    |

  Scenario: The promotion piece is asked for, and may be an argument
    Given I play white against Negamax from "8/1P6/8/8/7k/8/8/K7 w - - 0 1"
    When I move "b7b8"
    Then it is refused with INVALID_MOVE (-32001)
    And the error's data has:
      | candidates.# | 4 |
    When I call make_chess_move with {"sessionId": "$session", "move": "b7b8", "promotion": "rook"}
    Then the result has move b8=R

  @INVALID_MOVE @move-legality @error-format
  Scenario Outline: A refusal says why, lists the legal moves and changes nothing
    Given I play white against Negamax from "<fen>"
    When I move "<written>"
    Then it is refused with INVALID_MOVE (-32001)
    And the text says "<why>"
    And the text says "Legal moves: K"
    And the error's data has:
      | position      | <fen>     |
      | attemptedMove | <written> |
      | legalMoves    | has Kf2   |
    When I call get_legal_moves for the game
    Then the result has version 1

    Examples:
      | fen                                 | written              | why        |
      | 4k3/p7/8/8/8/8/8/1N2KN2 w - - 0 1   | Nd2                  | Nbd2       |
      | 4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1 | Nd5                  | pinned     |
      | 4k3/8/8/8/1b6/8/8/4K1N1 w - - 0 1   | Nf3                  | check      |
      | 4k3/p7/8/8/8/8/7P/4K3 w - - 0 1     | O-O                  | rook       |
      | 4k3/p7/8/8/8/8/7P/4K3 w - - 0 1     | e4; DROP TABLE games | not a move |

  Scenario: What is said in place of a move gets an answer
    Given I play white against Negamax
    When I move "I resign"
    Then the text says "call resign_chess_game"
    When I move "shall we call it a draw"
    Then the text says "To offer a draw, send just the word draw"

  @concurrent-agents
  Scenario: Of calls that race with one move, one is played
    Given I play white against Negamax
    When I send the move "e4" 8 times at once, and 1 is played
    And I call get_board_state for the game
    Then the result has movesPlayed 2

  Scenario: A move for a position that has gone is refused
    Given I play white against Negamax
    And I move "e4"
    When I call make_chess_move with {"sessionId": "$session", "move": "d4", "expectedVersion": 1}
    Then it is refused with VERSION_CONFLICT (409)

  @persistence
  Scenario: A repeated request moves once and gets the same reply, also after a restart
    Given I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 1}
    And I send request "m1": make_chess_move with {"sessionId": "$session", "move": "e4"}
    And I call aiResponse "reply"
    And I move "Nf3"
    And the server restarts
    When I send request "m1": make_chess_move with {"sessionId": "$session", "move": "e4"}
    Then the result has moveHistory ["e4", "$reply"]
    When I call get_board_state for the game
    Then the result has movesPlayed 4

  Scenario Outline: If the reply is cut off, the game goes on at the next call
    Given the server runs with "--chess-workers 1"
    And I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 8, "seed": "1", "fen": "4k3/pp6/8/8/8/8/PP6/4K3 w - -"}
    And I move "a3" and the computer has to wait for a worker
    When I call get_legal_moves for the game
    Then the result has currentTurn black
    And the text says "Negamax has not moved yet"
    When I cancel the call
    And I call <tool> with <arguments>
    Then the result has:
      | movesPlayed | <plies> |
      | currentTurn | white   |
    And the text says "<said>"

    Examples:
      | tool            | arguments                               | plies | said                       |
      | get_board_state | {"sessionId": "$session"}               | 2     | Negamax played:            |
      | get_legal_moves | {"sessionId": "$session"}               | 2     | Negamax played:            |
      | make_chess_move | {"sessionId": "$session", "move": "a3"} | 2     | You had already played a3  |
      | make_chess_move | {"sessionId": "$session", "move": "b3"} | 4     | made the move that it owed |
