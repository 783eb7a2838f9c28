Feature: Recorded games, stored reviews, the profile and puzzles

  @create_chess_game @review_chess_game
  Scenario: A game that was won is kept as it was, and its review goes into the PGN
    When I call create_chess_game with {"review": true, "pgn": "[White \"Ada\"] [Black \"Ben\"] [BlackElo \"1403\"] [SetUp \"1\"] [FEN \"6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1\"] 1. h3 {Luft} Ra3 1-0"}
    Then the result has:
      | gameStatus  | won           |
      | result      | 1-0           |
      | whiteName   | Ada           |
      | recorded    | true          |
      | moveHistory | ["h3", "Ra3"] |
    When I call make_chess_move with {"sessionId": "$session", "move": "Rb8"}
    Then it is refused with GAME_ENDED (-32004)
    When I call review_chess_game with {"sessionId": "$session", "detail": true}
    Then the result has mistakes.move=h3.claims.kind=mates.positions.0 1R4k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 1 1
    When the server restarts
    And I call get_board_state for the game
    Then the result has:
      | version  | 1                     |
      | reviewed | true                  |
      | pgn      | has [BlackElo "1403"] |
      | pgn      | has [Result "1-0"]    |
      | pgn      | has {Luft} {gametable |

  Scenario: A loaded game stays the user's
    When I call create_chess_game with {"review": true, "pgn": "[Annotator \"Cy\"] 1. f3?! (1. e4 e5) e5 ; Solid\n2. g4 {Greedy.} Qh4#"}
    And I call review_chess_game with {"sessionId": "$session"}
    And I call get_board_state with {"sessionId": "$session", "detail": true}
    Then the result has:
      | loadedPgn    | has 1. f3?! (1. e4 e5) e5 ; Solid |
      | pgn          | has [Annotator "Cy"]              |
      | pgn          | has 1. f3 $6                      |
      | pgn          | has {Greedy.}                     |
      | pgn          | has {gametable:                   |
      | notes.#      | 4                                 |
      | notes.0.text | ?!                                |
      | notes.1.kind | variation                         |
      | notes.2.text | Solid                             |
      | notes.2.ply  | 2                                 |

  Scenario: A game that is loaded twice counts once, and one that was only reviewed is not mine
    Given I call create_chess_game with {"review": true, "playerColor": "black", "pgn": "[Date \"2026.01.01\"] 1. c4 1-0"}
    And I call chess_profile with {"review": 1}
    And I call create_chess_game with {"review": true, "playerColor": "black", "pgn": "[Date \"2026.01.01\"] 1. c4 {Again} 1-0"}
    And I call create_chess_game with {"review": true, "playerColor": "black", "pgn": "[Date \"2026.01.08\"] 1. c4 1-0"}
    And I call create_chess_game with {"review": true, "pgn": "1. d4 1-0"}
    When I call chess_profile with {}
    Then the result has:
      | games      | 1 |
      | unreviewed | 1 |
    And the text says "Sound moves are left out"
    When I call chess_explore with {"source": "mine"}
    Then the result has games 2

  Scenario: Leaving a puzzle half done is announced before and after
    Given I call chess_puzzle with {"theme": "Mate in 2", "level": 4}
    When I play the puzzle's solution
    Then the result has atStake true
    And the text says "Leaving the puzzle now counts as a miss."
    When I call chess_puzzle with {"command": "next"}
    Then the text says "You left the last puzzle half done"

  Scenario Outline: The result and the ending are the PGN's
    When I call create_chess_game with {"review": true, "pgn": "<pgn>"}
    Then the result has gameStatus <status>
    And the text says "<words>"

    Examples:
      | pgn                                        | status    | words                    |
      | 1. e4 e5 1/2-1/2                           | draw      | Draw (1/2-1/2).          |
      | [Termination \\"Time forfeit\\"] 1. e4 1/2 | draw      | Draw by timeout          |
      | [Termination \\"Timea won\\"] 1. e4 1-0    | won       | White wins (1-0).        |
      | [Termination \\"Timea won by resignation\\"] 1. e4 1-0 | resigned | White wins by resignation |
      | [Termination \\"Time forfeit\\"] 1. e4 0-1 | timeout   | Black wins by timeout    |
      | 1. e4 e5 *                                 | abandoned | The PGN gives no result. |
      | 1. f3 e5 2. g4 Qh4#                        | checkmate | Black wins by checkmate  |

  Scenario: Nobody plays on in a game that is kept for review
    When I call create_chess_game with {"review": true, "pgn": "1. e4 1-0", "aiOpponent": "Negamax"}
    Then it is refused with INVALID_ARGUMENTS (-32602)
    And the text says "leave out aiOpponent"

  Scenario: A computer that goes on from a PGN does not play under a person's name
    When I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 1, "pgn": "[Black \"Ben\"] 1. e4 1-0"}
    Then the text says "give review true"
    When I call get_board_state for the game
    Then the text does not say "Ben"

  @list_pgn_games
  Scenario: The games of a file are listed, and one is chosen
    When I call list_pgn_games with {"pgn": "[White \"Ada\"] 1. e4 e5 1-0 [White \"Cy\"] 1. d4 0-1"}
    Then the result has:
      | total               | 2   |
      | games.1.white       | Cy  |
      | games.1.result      | 0-1 |
      | games.0.movesPlayed | 2   |
    When I call create_chess_game with {"review": true, "pgnGame": 2, "pgn": "[White \"Ada\"] 1. e4 e5 1-0 [White \"Cy\"] 1. d4 0-1"}
    Then the result has moveHistory ["d4"]

  @chess_profile
  Scenario: The profile finds my weak opening, and the adaptive opponent heads for it
    Given I call create_chess_game with {"review": true, "playerColor": "black", "pgn": "1. c4 1-0"}
    And I call create_chess_game with {"review": true, "name": "ben", "pgn": "[Black \"Ben\"] 1. c4 1-0"}
    And I call create_chess_game with {"review": true, "playerColor": "black", "pgn": "1. f3 e5 2. g4 Qh4#"}
    And I call create_chess_game with {"review": true, "playerColor": "black", "pgn": "1. e4 c5 0-1"}
    And I call create_chess_game with {"review": true, "pgn": "1. d4 1-0"}
    When I call chess_profile with {"review": 3}
    Then the result has:
      | games      | 3 |
      | unreviewed | 1 |
    When I call chess_profile with {"review": 3}
    Then the result has:
      | games                                | 4                   |
      | openings.name=English Opening.losses | 2                   |
      | weaknesses.0                         | has English Opening |
    When I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "black", "adaptive": true}
    Then the result has:
      | aiResponse | c4                                |
      | steering   | has heads for the English Opening |
    When Bob calls chess_profile with {}
    Then the result has games 0

  @chess_puzzle
  Scenario: A puzzle is solved move by move, and the rating is kept
    When I call chess_puzzle with {"theme": "Mate in 2", "level": 4}
    Then the result has:
      | status | solving        |
      | goal   | has mates in 2 |
      | themes | absent         |
    And I call puzzleId "first"
    When I play the puzzle's solution
    Then the result has:
      | verdict       | right   |
      | status        | solving |
      | moveHistory.# | 3       |
    When the server restarts
    And I play the puzzle's solution
    Then the result has:
      | puzzleId      | $first      |
      | status        | solved      |
      | themes        | has mateIn2 |
      | rating        | > 1200      |
      | puzzlesSolved | 1           |
    When I call chess_puzzle with {}
    Then the result has:
      | theme  | mateIn2 |
      | status | solving |
      | rating | > 1200  |

  Scenario: A miss costs rating once, and a move that is not legal costs none
    Given I call chess_puzzle with {"theme": "forks"}
    When I call chess_puzzle with {"move": "a1a1"}
    Then it is refused with INVALID_MOVE (-32001)
    When I call chess_puzzle with {"command": "hint"}
    Then the result has:
      | hintSquare | present |
      | rating     | < 1200  |
    When I call chess_puzzle with {"command": "solution"}
    Then the result has:
      | status        | shown |
      | puzzlesRated  | 1     |
      | puzzlesSolved | 0     |

  @NO_PUZZLE
  Scenario: A move needs the puzzle that it was meant for
    When I call chess_puzzle with {"move": "e4"}
    Then it is refused with NO_PUZZLE (4010)
    When I call chess_puzzle with {}
    And I call chess_puzzle with {"move": "e4", "puzzleId": "another"}
    Then it is refused with NO_PUZZLE (4010)

  Scenario: Any mate is accepted, in an imported puzzle too
    Given the puzzle "two,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 a1a8,2200,mate mateIn1" is imported
    And I ask for mates in one at level 10 until I get "two"
    When I call chess_puzzle with {"move": "Ra7"}
    Then the result has verdict wrong
    When I call chess_puzzle with {"move": "Rb8"}
    Then the result has:
      | status         | solved |
      | moveHistory.-1 | Rb8#   |
