@create_chess_game
Feature: Starting a game

  Scenario: The tools are cheap to list
    Then the tools for play take at most 9000 bytes, and are at most 12
    And the tools for study take at most 2000 bytes, and are at most 4

  @call-tool
  Scenario: As White, it is my turn
    When I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white"}
    Then the result has:
      | aiOpponent   | Negamax                                                  |
      | playerColor  | white                                                    |
      | difficulty   | 5                                                        |
      | status       | active                                                   |
      | gameState    | rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 |
      | moveHistory  | []                                                       |
      | legalMoves.# | 20                                                       |
      | yourTurn     | true                                                     |
      | playerToken  | absent                                                   |
      | seeded       | absent                                                   |
    And the text says "Chess game created successfully! You are playing as White against Negamax AI (difficulty 5)."
    And the text says "Session ID: $session"
    And the text says "Starting Position: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    And the result embeds the game's resource as it now reads

  Scenario: As Black, the computer opens
    When I play black against MCTS
    Then the result has:
      | moveHistory.# | 1       |
      | aiResponse    | present |
      | currentTurn   | black   |
      | yourTurn      | true    |
      | seeded        | true    |
    And the text says "MCTS plays: "

  Scenario: Arguments as models write them
    When I call create_chess_game with {"ai_opponent": "negamax", "color": "White", "difficulty": "3", "seed": 42, "fen": ""}
    Then the result has difficulty 3

  @input-validation
  Scenario Outline: Arguments that cannot be meant
    When I call create_chess_game with <arguments>
    Then it is refused with INVALID_ARGUMENTS (-32602)
    And the text says "<cause>"

    Examples:
      | arguments                                                                 | cause                          |
      | {"aiOpponent": "Stockfish", "playerColor": "white"}                       | Invalid AI opponent: Stockfish |
      | {"aiOpponent": "Negamux", "playerColor": "white"}                         | Did you mean 'Negamax'?        |
      | {"aiOpponent": "MCTS", "playerColor": "red"}                              | Invalid player color: red      |
      | {"aiOpponent": "MCTS", "playerColor": "white", "difficulty": 11}          | Invalid difficulty: 11         |
      | {"aiOpponent": "MCTS"}                                                    | playerColor                    |
      | {"aiOpponent": "MCTS", "playerColor": "white", "fen": "x", "pgn": "e4"}   | not both                       |
      | {"aiOpponent": "MCTS", "playerColor": "white", "pgn": "e4", "pgnGame": 2} | 1 game                         |

  Scenario: Four fields of FEN are enough, and rights without their rooks are dropped
    When I play white against Negamax from "4k3/p7/8/8/8/8/7P/4K3 w KQ -"
    Then the result has gameState 4k3/p7/8/8/8/8/7P/4K3 w - - 0 1

  Scenario: The computer moves first if the position says so
    When I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 9, "seed": "1", "fen": "r5k1/8/8/8/8/8/5PPP/6K1 b - -"}
    Then the result has:
      | aiResponse | Ra1#      |
      | gameStatus | checkmate |
      | winner     | black     |
      | evaluation | -100      |

  @INVALID_FEN @input-validation
  Scenario: An impossible position is refused with the reason
    When I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "fen": "8/8/8/8/8/8/8/K7 w - -"}
    Then it is refused with INVALID_FEN (4001)
    And the text says "king"

  Scenario: A PGN as a Windows program saves it
    When I load this PGN as Windows:
      """
      [White "Réti, Richard"]
      [Black "Bogoljubow, Efim"]

      1. Nf3 {A flexible start} d5 (1... Nf6 2. c4) 2. c4 $1 e6 *
      """
    Then the result has moveHistory ["Nf3", "d5", "c4", "e6"]
    When I call get_board_state for the game
    Then the result has pgn has Réti, Richard

  Scenario: A file that the client read as Latin-1, byte order mark and all
    When I call create_chess_game with {"aiOpponent": "open", "playerColor": "white", "pgn": "ï»¿1. e4 e5 *"}
    Then the result has moveHistory ["e4", "e5"]

  Scenario: Of several games, one is picked and I am told
    When I call create_chess_game with {"aiOpponent": "open", "playerColor": "white", "pgn": "1. e4 e5 * 1. d4 d5 1-0"}
    Then the result has moveHistory ["e4", "e5"]
    And the text says "The PGN holds 2 games, and this is the first"
    When I call create_chess_game with {"aiOpponent": "open", "playerColor": "white", "pgn": "1. e4 e5 * 1. d4 d5 1-0", "pgnGame": 2}
    Then the result has:
      | moveHistory | ["d4", "d5"]             |
      | notice      | has gives the result 1-0 |

  @INVALID_PGN
  Scenario: A PGN with an illegal move is refused with its line
    When I load this PGN:
      """
      1. e4 e5
      2. Ke3
      """
    Then it is refused with INVALID_PGN (4002)
    And the error's data has:
      | line | 2 |

  Scenario: A repeated request starts one game
    When I send request "r1": create_chess_game with {"aiOpponent": "Negamax", "playerColor": "black", "difficulty": 1}
    And I call sessionId "first"
    And I call aiResponse "opening"
    And I send request "r1": create_chess_game with {"aiOpponent": "Negamax", "playerColor": "black", "difficulty": 1}
    Then the result has:
      | sessionId   | $first       |
      | moveHistory | ["$opening"] |
