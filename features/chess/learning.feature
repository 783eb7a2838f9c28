Feature: Opponents that learn

  @whole-game @twelve-opponents
  Scenario Outline: Each plays a whole game, and beats random moves
    Given I call create_chess_game with {"aiOpponent": "<name>", "playerColor": "white", "difficulty": 4, "seed": "7"}
    When I play random moves to the end, knowing only the data
    Then the result has winner black

    Examples:
      | name           |
      | DeepLearning   |
      | CNN            |
      | LeelaChessZero |
      | AlphaZero      |
      | AlphaFold3     |
      | A3C            |
      | DQN            |
      | QLearning      |
      | Genetic        |

  @create_chess_game @training
  Scenario: An adaptive game follows my results, and nobody else's
    Given I call create_chess_game with {"aiOpponent": "DQN", "playerColor": "white", "adaptive": true, "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - -"}
    Then the result has difficulty 5
    When I move "Ra8#"
    And the server restarts
    And I call create_chess_game with {"aiOpponent": "DQN", "playerColor": "white", "adaptive": true}
    Then the result has difficulty 6
    When I call resign_chess_game for the game
    And I call create_chess_game with {"aiOpponent": "DQN", "playerColor": "white", "adaptive": true, "difficulty": 9}
    Then the result has difficulty 5
    When Bob calls create_chess_game with {"aiOpponent": "DQN", "playerColor": "white", "adaptive": true, "difficulty": 2}
    Then the result has difficulty 2

  @training_stats @training
  Scenario: Finished games are counted, with their openings and motifs
    Given I play white against CNN from "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    And I move "Ra8#"
    And I play white against Bob's black
    And we play e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#
    When Mallory reads chess://training-stats
    Then the result has:
      | gamesKept                           | 2     |
      | positionsKept                       | 15    |
      | openings.#                          | 0     |
      | motifs.smothered mate               | 1     |
      | motifs.back-rank mate               | 1     |
      | aiSystems.aiName=CNN.results.losses | 1     |
      | aiSystems.aiName=CNN.learns         | true  |
      | aiSystems.aiName=MCTS.learns        | false |
    And the text does not say "alice"
    When I read chess://training-stats
    Then the result has:
      | openings.#           | 1 |
      | openings.0.blackWins | 1 |

  @training_stats @notify-training_progress
  Scenario: Training by another process is reported
    Given clients speak revision 2025-11-25
    And I play white against QLearning from "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    And I move "Ra8#"
    And I subscribe to chess://training-stats
    When another process trains QLearning
    Then I am told that chess://training-stats has changed
    And I am told that QLearning's training has ended
    When I read chess://training-stats
    Then the result has:
      | aiSystems.aiName=QLearning.runs.#                | 1       |
      | aiSystems.aiName=QLearning.runs.0.gamesStudied   | 1       |
      | aiSystems.aiName=QLearning.runs.0.gamesPlayed    | > 2     |
      | aiSystems.aiName=QLearning.runs.0.againstCurrent | present |
      | aiSystems.aiName=DQN.runs                        | absent  |

  @training
  Scenario: Promoted weights play unseeded games alone
    Given QLearning's promoted weights know nothing
    When I call create_chess_game with {"aiOpponent": "QLearning", "playerColor": "black", "difficulty": 10, "seed": "7", "fen": "4k3/pp6/8/7q/8/8/PP6/1K5R w - -"}
    Then the result has aiResponse Rxh5
    When I call create_chess_game with {"aiOpponent": "QLearning", "playerColor": "black", "difficulty": 10, "fen": "4k3/pp6/8/7q/8/8/PP6/1K5R w - -"}
    Then the result has aiResponse present
    And the text does not say "Rxh5"
    When another process resets QLearning
    And I call create_chess_game with {"aiOpponent": "QLearning", "playerColor": "black", "difficulty": 10, "fen": "4k3/pp6/8/7q/8/8/PP6/1K5R w - -"}
    Then the result has aiResponse Rxh5

  @training-record
  Scenario: A finished game is exported as a training record, which names no agent
    Given I play white against Negamax from "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    And I move "Ra8#"
    When I export the training records
    Then the result has:
      | sessionId      | $session                              |
      | gameResult     | 1-0                                   |
      | moves          | ["Ra8#"]                              |
      | positions      | ["6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"] |
      | aiOpponent     | Negamax                               |
      | aiColor        | black                                 |
      | playerStrength | > 0                                   |
      | gameLength     | 1                                     |
      | endReason      | checkmate                             |
    And the text does not say "alice"
