Feature: Resources, notifications and prompts

  @ai_systems @twelve-opponents
  Scenario: The opponents, and whether they play
    When I read chess://ai-systems
    Then the result has:
      | aiSystems.#                      | 12      |
      | aiSystems.name=MCTS.search       | has UCT |
      | aiSystems.name=Negamax.available | true    |
      | aiSystems.name=OpenAI.available  | false   |
    And each opponent that is available answers a move, and each other is refused

  @ai_systems
  Scenario: OpenAI is available to a client with a model
    Given my client's model replies e4
    When I read chess://ai-systems
    Then the result has aiSystems.name=OpenAI.available true

  @opening_book
  Scenario: The opening book
    When I read chess://opening-book
    Then the result has openings.# > 149
    And every opening replays, and has a name and an ECO code

  @tactical_patterns
  Scenario: The tactical patterns
    When I read chess://tactical-patterns
    Then the result has patterns.# > 19
    And every pattern's solution replays from its position

  @training_stats
  Scenario: The training statistics
    When I read chess://training-stats
    Then the result has aiSystems.aiName=Negamax.parameters > 100

  @game_sessions @game_session
  Scenario: My games, and one of them
    Given I play white against Negamax
    And I move "e4"
    When I read chess://game-sessions
    Then the result has:
      | sessions.$session.aiOpponent  | Negamax |
      | sessions.$session.playerColor | white   |
      | sessions.$session.gameStatus  | active  |
      | sessions.$session.movesPlayed | 2       |
      | sessions.$session.createdAt   | present |
    When I read chess://game-sessions/$session
    Then the result has:
      | agentId             | alice   |
      | moveHistory.0       | e4      |
      | currentTurn         | white   |
      | averageThinkingTime | present |

  @game_session
  Scenario: After one reply, the average thinking time is that reply's
    Given I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 8, "seed": "1", "fen": "r3k2r/pp3ppp/2n5/8/8/2N5/PP3PPP/R3K2R w - -"}
    And I move "a3"
    And I call moveTime "took"
    When I read chess://game-sessions/$session
    Then the result has:
      | averageThinkingTime | > 0   |
      | averageThinkingTime | $took |

  @game_sessions @game_session
  Scenario: Subscribers are told of a move, the side that joined too
    Given clients speak revision 2025-11-25
    And I play white against Bob's black
    And I subscribe to chess://game-sessions/$session
    And Bob subscribes to chess://game-sessions
    When I move "e4"
    Then I am told that chess://game-sessions/$session has changed
    And Bob is told that chess://game-sessions has changed

  @notify-ai_move @notify-game_state
  Scenario: The owner alone is told of moves and of the end
    Given clients speak revision 2024-11-05
    And Mallory is connected
    And I call create_chess_game with {"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 9, "seed": "1", "fen": "r5k1/8/8/8/8/1P6/5PPP/6K1 w - -"}
    When I move "b4"
    Then I am sent game_state with:
      | sessionId   | $session                            |
      | status      | active                              |
      | movesPlayed | 1                                   |
      | gameState   | r5k1/8/8/8/1P6/8/5PPP/6K1 b - - 0 1 |
    And I am sent ai_move with:
      | sessionId    | $session  |
      | move         | Ra1#      |
      | gameState    | has r5K1  |
      | thinkingTime | present   |
      | evaluation   | -100      |
      | gameStatus   | checkmate |
    And I am sent game_state with:
      | status | checkmate |
      | winner | black     |
      | reason | checkmate |
    And Mallory has been sent no chess notification
    And the server declares notifications/chess/ai_move
    And the server declares notifications/chess/game_state
    And the server declares notifications/chess/training_progress

  @play_chess
  Scenario: The prompt to play
    When I get the prompt play_chess with {"aiOpponent": "mcts", "difficulty": "3"}
    Then the text says "aiOpponent "MCTS", playerColor "white" and difficulty 3"

  @coach_chess
  Scenario: The prompt to coach
    Given I play white against Negamax
    When I get the prompt coach_chess with {"sessionId": "$session"}
    Then the text says "get_board_state for the sessionId $session"
    When I get the prompt coach_chess with {"sessionId": "nothing"}
    Then it is refused with SESSION_NOT_FOUND (-32002)
