Feature: Sessions, seats and tokens

  Scenario: A new game needs no arguments, and its owner no token
    When ann calls game_session with {"command": "new"}
    Then "gameState.edition" is "mixed"
    And "gameState.players.1.bot" is "default"
    And "gameState.cards.16.text" is present
    When ann calls game_execute with {"move": "end_turn"}
    Then "success" is true
    And "gameState.turn" is 2

  Scenario: A seed repeats a game
    When ann calls game_session with {"command": "new", "seed": 7, "opponents": ["smithy"]}
    And ann calls game_execute with {"move": "end_turn", "gameId": "$game"}
    And the game state is remembered
    And ann calls game_session with {"command": "new", "seed": "7", "opponents": ["smithy"]}
    And ann calls game_execute with {"move": "end_turn", "gameId": "$game"}
    Then the game state is as remembered

  Scenario Outline: A setup that does not fit is refused
    When ann calls game_session with {"command": "new", <arguments>}
    Then it is refused as <error>, saying "<reason>"

    Examples:
      | arguments                                      | error             | reason                   |
      | "edition": "2E", "kingdomCards": ["thief"]     | INVALID_SETUP     | Not in edition 2E: Thief |
      | "numPlayers": 2, "opponents": ["open", "open"] | INVALID_SETUP     | at least 3               |
      | "numPlayers": 5                                | INVALID_ARGUMENTS | numPlayers               |
      | "kingdomCards": ["Smitty"]                     | INVALID_ARGUMENTS | Smithy                   |
      | "opponents": ["deep_blue"]                     | INVALID_ARGUMENTS | big_money                |

  Scenario: A bot's cards join the kingdom, if there is room
    When ann calls game_session with {"command": "new", "opponents": ["gardens"]}
    Then "gameState.supply.Gardens" is 8
    When ann calls game_session with {"command": "new", "opponents": ["witch"], "kingdomCards": ["Cellar", "Chapel", "Moat", "Village", "Workshop", "Feast", "Spy", "Thief", "Mine", "Market"]}
    Then it is refused as INVALID_SETUP, saying "needs Witch"

  Scenario: gameId is needed unless there is exactly one active game
    When ann calls game_observe with {}
    Then it is refused as GAME_ID_REQUIRED, saying "no active game"
    When ann calls game_session with {"command": "new", "numPlayers": 1}
    And ann calls game_session with {"command": "new", "numPlayers": 1}
    And ann calls game_execute with {"move": "end"}
    Then it is refused as GAME_ID_REQUIRED, saying "$game"
    When ann calls game_execute with {"move": "end", "playerToken": "$ann"}
    Then "gameId" is "$game"
    When ann calls game_session with {"command": "end", "gameId": "$game"}
    And ann calls game_execute with {"move": "end"}
    Then "gameState.phase" is "buy"

  Scenario: A game that was joined counts among the active ones
    When bob calls game_session with {"command": "new", "numPlayers": 1}
    And ann calls game_session with {"command": "new", "opponents": ["open"]}
    And bob calls game_session with {"command": "join", "gameId": "$game"}
    And bob calls game_execute with {"move": "end_turn"}
    Then it is refused as GAME_ID_REQUIRED, saying "$game"

  Scenario: A stranger gets the public view, and can neither move nor end the game
    When ann calls game_session with {"command": "new", "opponents": ["big_money"]}
    And bob calls game_observe with {"gameId": "$game", "detail_level": "full"}
    Then "gameState.players.0.handSize" is 5
    And "gameState.hand" is absent
    And "validMoves" is []
    When bob calls game_execute with {"gameId": "$game", "move": "end_turn"}
    Then it is refused as TOKEN_REQUIRED, saying "playerToken"
    When bob calls game_session with {"command": "end", "gameId": "$game"}
    Then it is refused as TOKEN_REQUIRED, saying "playerToken"
    When bob calls game_session with {"command": "reissue_token", "gameId": "$game"}
    Then it is refused as SEAT_UNAVAILABLE, saying "took no such seat"
    When bob calls game_session with {"command": "join", "gameId": "$game"}
    Then it is refused as SEAT_UNAVAILABLE, saying "no open seat"
    When bob calls game_session with {"command": "list"}
    Then "games" is []

  Scenario: At an open table even the owner needs a token to see a hand, move or end the game
    When ann calls game_session with {"command": "new", "opponents": ["open"]}
    And ann calls game_observe with {}
    Then "gameState.hand" is absent
    When ann calls game_execute with {"move": "end_turn"}
    Then it is refused as TOKEN_REQUIRED, saying "reissue_token"
    When ann calls game_session with {"command": "end"}
    Then it is refused as TOKEN_REQUIRED, saying "playerToken"
    When ann calls game_execute with {"move": "end_turn", "playerToken": "$ann"}
    Then the message says "Waiting for seat 2, which nobody has joined yet"

  Scenario: A guest picks a seat, finds the game again and replaces a lost token
    When ann calls game_session with {"command": "new", "opponents": ["open", "open"]}
    Then "invite" is present
    When bob calls game_session with {"command": "join", "gameId": "$game", "seat": 1}
    Then it is refused as SEAT_UNAVAILABLE, saying "Open seats: 2, 3"
    When bob calls game_session with {"command": "join", "gameId": "$game", "seat": 3}
    Then "invite" is absent
    When bob calls game_session with {"command": "list"}
    Then "games.0.seats" is ["player", "open", "player"]
    When bob calls game_session with {"command": "reissue_token"}
    And bob calls game_observe with {"playerToken": "$bob"}
    Then "gameState.yourSeat" is 3
    When bob calls game_observe with {"playerToken": "$replaced"}
    Then it is refused as INVALID_TOKEN, saying "token"
    When ann calls game_session with {"command": "reissue_token", "seat": 3}
    Then it is refused as SEAT_UNAVAILABLE, saying "took no such seat"

  Scenario: The creator ends a game, and nobody wins
    When ann calls game_session with {"command": "new", "opponents": ["open"]}
    And ann calls game_session with {"command": "end", "playerToken": "$ann"}
    Then "gameState.gameOver" is true
    And "gameState.winners" is []
    When bob calls game_session with {"command": "join", "gameId": "$game"}
    Then it is refused as GAME_OVER, saying "over"
    When ann calls game_observe with {}
    Then it is refused as GAME_ID_REQUIRED, saying "$game"

  Scenario: Detail levels
    When ann calls game_session with {"command": "new", "numPlayers": 1}
    And ann calls game_observe with {"detail_level": "minimal"}
    Then "gameState.hand.4" is present
    And "gameState.supply" is absent
    When ann calls game_observe with {}
    Then "gameState.supply.Gold" is 30
    And "gameState.cards" is absent
    When ann calls game_observe with {"detail_level": "full"}
    Then "gameState.players.0.owned" is {"Copper": 7, "Estate": 3}
    And "turnOptions.0.command" is "play_treasure all"

  Scenario: A stale move is refused, and an earlier moment can be seen
    When ann calls game_session with {"command": "new", "opponents": ["big_money"]}
    And the game state is remembered
    And ann calls game_execute with {"move": "end_turn", "expectedVersion": 1}
    And ann calls game_execute with {"move": "end_turn", "expectedVersion": 1}
    Then it is refused as VERSION_CONFLICT, saying "Nothing was changed"
    When ann calls game_observe with {"atVersion": 1, "detail_level": "full"}
    Then the game state is as remembered
    When ann calls game_observe with {"atVersion": 9}
    Then it is refused as VERSION_NOT_FOUND, saying "1 to 2"

  Scenario: A repeated request changes nothing, even if its move ended the only game
    Given a game against big_money with Smithy
    And the Province pile is down to 0
    When the owner sends "end_turn; end" twice under one request id
    Then "gameState.gameOver" is true
    And "skipped" is ["end"]

  Scenario: A seat waits for its move, and hears what happened
    Given a game with Smithy
    And seat 1 holds "3 Copper"
    When seat 2 waits while seat 1 sends "buy Silver" and then "end_turn"
    Then "gameState.decidingSeat" is 2
    And the reply mentions "seat 1 plays 3 Copper; buys Silver"

  Scenario: A subscriber hears of a move, and reads the public view
    Given a game with Smithy
    And the owner subscribes to the game
    When seat 1 sends "end_turn"
    Then the owner is told that the game changed
    When the owner reads "dominion://games/$game"
    Then "gameState.currentSeat" is 2
    And "gameState.hand" is absent
    And the game's id is completed for the owner alone

  Scenario: The cards, the rules and the prompt
    When the owner reads "dominion://cards"
    Then "cards.38.name" is "Artisan"
    And "cards.2.coins" is 3
    And "cards.6.points" is -1
    And "cards.38.editions" is ["2E", "mixed"]
    And the rules and the prompt name every command

  Scenario: A hint is the default bot's move, with its reason
    Given a game against easy with Smithy
    And the Province pile is down to 1
    And seat 1 holds "3 Gold" over a deck of "5 Gold"
    And seat 2 holds "3 Duchy"
    When seat 1 calls game_observe with {"hint": true}
    Then "hint.move" is "buy Duchy"
    And the reply mentions "The last Province would end the game with you beaten."

  Scenario: Only the seat that is to move gets a hint
    When ann calls game_session with {"command": "new", "opponents": ["open"], "help": true}
    And bob calls game_observe with {"gameId": "$game", "hint": true}
    Then it is refused as NO_HINT, saying "playerToken"
    When bob calls game_session with {"command": "join", "gameId": "$game"}
    And bob calls game_observe with {"playerToken": "$bob", "hint": true}
    Then it is refused as NO_HINT, saying "no move to make"

  Scenario: The tools cost a model little to read
    Then the tools' names, descriptions and input schemas take at most 4000 bytes

  @base-game
  Scenario: A whole game against three bots, from the text alone
    When ann calls game_session with {"command": "new", "seed": "whole", "opponents": ["militia", "witch", "big_money"]}
    And ann plays to the end, reading only the text
    Then "gameState.scores.3.points" is present
    And "gameState.winners.0" is present
