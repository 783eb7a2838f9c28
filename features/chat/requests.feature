Feature: The first things that people ask for in a chat

  Scenario Outline: The instructions and the prompts lead to the table tools, if the client has them
    Given a chat with <flags>
    Then the instructions say "<start>"
    And the instructions do not say "<other>"
    And the prompt codenames_host {} says "<start>"
    And the prompt codenames_host {} does not say "codenames_play_turn"

    Examples:
      | flags             | start        | other        |
      | --tools full      | table_create | create_game  |
      | --tools compact   | table_create | create_game  |
      | --games codenames | create_game  | table_create |

  Scenario: Let me be spymaster
    Given a chat
    When the model calls table_create {"game": "codenames", "seed": "conformance", "seats": [{"player": "user"}, {"player": "me"}, {"player": "bot"}, {"player": "bot"}]}
    Then text and data say "That is the user: ask for their move"
    And the user's link shows "Unrevealed assassin:"
    When the model calls table_move {"table_id": $table, "token": $user, "move": "ZEBRAS 1"}
    Then text and data say "That is you: call table_move with the token of seat 2."
    When the model calls table_move {"table_id": $table, "token": $me, "move": "pass"}
    And the model calls give_clue {"table_id": $table, "token": $user, "word": "QUOKKAS", "number": 1}
    And the model calls table_move {"table_id": $table, "token": $me, "move": "pass"}
    And the model calls table_view {"table_id": $table, "token": $user}
    And the model calls get_board_view {"table_id": $table, "token": $user}
    Then table_view {"table_id": $table, "token": $user, "hint": true} is refused with "They can ask for one on their page."
    And table_manage {"table_id": $table, "command": "replace", "seat": 1, "player": "me"} is refused with "would show you their secrets"
    And the model has never been told "Unrevealed assassin"
    And the model has never been told "(X)"

  Scenario: A USER spymaster of join_game gets the key only from a look
    Given a chat
    When the model calls create_game {"seed": "conformance"}
    And the model calls join_game {"game_id": $table, "player_name": "Ada", "player_type": "USER", "team": "red", "role": "spymaster"}
    And the model calls start_game {"game_id": $table, "fill_with_bots": true}
    And the model calls codenames_wait {"game_id": $table, "player_token": $joined}
    And the model calls give_clue {"game_id": $table, "player_token": $joined, "word": "ZEBRAS", "number": 1}
    Then text and data say "The key is not in this reply"
    When the model calls table_move {"table_id": $table, "token": $joined, "move": "QUOKKAS 1"}
    Then the model has never been told "Unrevealed assassin"
    And the model has never been told "(X)"
    When the model calls get_board_view {"game_id": $table, "player_token": $joined}
    Then text and data say "(X)"

  Scenario: You're my spymaster
    Given a chat
    When the model calls table_create {"game": "codenames", "seed": "conformance", "seats": [{"player": "me"}, {"player": "user"}, {"player": "bot"}, {"player": "bot"}]}
    Then text and data say "Unrevealed assassin:"
    And text and data say "Tell the user nothing that only this seat knows."
    When the model calls codenames_play_turn {"game_id": $table, "player_tokens": [$me, $user]}
    Then text and data say "The red spymaster (p1) is due"
    When the model calls table_move {"table_id": $table, "token": $me, "move": "ZEBRAS 1"}
    Then text and data say "That is the user: ask for their move"
    And the user's link shows "ZEBRAS 1"
    When the model calls table_move {"table_id": $table, "token": $user, "move": "pass"}
    Then text and data say "The user is the red operative."

  Scenario: At the end, the bots say what they meant
    Given a chat
    When the model calls table_create {"game": "codenames", "seed": "conformance", "seats": [{"player": "bot"}, {"player": "user"}, {"player": "bot"}, {"player": "bot"}]}
    Then text and data do not say "the bot meant"
    When the model takes the hint of $user until the game ends
    Then text and data say "the bot meant"

  Scenario: Carry on
    Given a chat
    And the model calls table_create {"game": "codenames", "seed": "conformance", "seats": [{"player": "user"}, {"player": "me"}, {"player": "bot"}, {"player": "bot"}]}
    And the model calls table_create {"game": "chess", "seats": [{"player": "me"}, {"player": "random"}]}
    And the model calls table_manage {"table_id": $table, "command": "end"}
    When it is the next day
    And the model calls table_list {}
    Then the text says "Last played "
    And the text says "Due: 1 (user)."
    And table_move {"table_id": $table, "move": "ZEBRAS 1"} is refused with "table_join with this table_id and again: true"
    When the model calls table_join {"table_id": $table, "again": true}
    Then the user's link shows "Unrevealed assassin:"
    When the model calls table_move {"table_id": $table, "token": $user, "move": "ZEBRAS 1"}
    And the model calls table_move {"table_id": $table, "token": $me, "move": "pass"}
    Then the model has never been told "Unrevealed assassin"

  Scenario: Play Dominion against me
    Given a chat
    When the model calls table_create {"game": "dominion", "seats": [{"player": "user"}, {"player": "me"}]}
    Then the user's link shows "Your hand:"
    And table_move {"table_id": $table, "token": $user, "move": "buy Province"} is refused with "ask them to check it on their page"
    When the model calls table_move {"table_id": $table, "token": $user, "move": "end_turn"}
    Then text and data do not say "Your hand:"
    And text and data say "draws 5 cards"
    And text and data say "That is you: with the token of seat 2"

  Scenario: Teach me Dominion
    Given a chat
    Then the prompt teach_dominion {} says "bot:easy"
    When the model calls table_create {"game": "dominion", "seed": "1", "seats": [{"player": "me", "name": "Ada"}, {"player": "bot:easy"}]}
    Then text and data say "All the cards that you own: 7 Copper, 3 Estate"
    When the model takes the hint of $me until the game ends
    Then text and data say "(seat 1) bought "
    And text and data say "The turning point: "
    When the model calls game_observe {"table_id": $table}
    Then text and data say "The turning point: "

  Scenario: Coach me
    Given a chat
    When the model calls table_create {"game": "chess", "seats": [{"player": "me"}, {"player": "random"}], "options": {"fen": "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1"}}
    And the model calls get_move_hint {"table_id": $table, "hintLevel": "nudge"}
    Then text and data say "You can win material. Look at your knight on d5."
    And text and data do not say "c7"
    When the model calls table_view {"table_id": $table, "token": $me, "hint": true}
    Then text and data say "Look at your knight on d5."
    And text and data say "Play Nc7+"

  Scenario: Chess's notifications go only to a client that uses chess's tools
    Given a chat
    When the model calls table_create {"game": "chess", "seats": [{"player": "me"}, {"player": "bot:Negamax:1"}]}
    And the model calls table_move {"table_id": $table, "token": $me, "move": "e4"}
    Then the client has had no notifications of chess
    When the model calls make_chess_move {"table_id": $table, "move": "a3"}
    Then the client has had some notifications of chess

  Scenario: Run a Vampire one-shot
    Given a chat
    Then the prompt wod_one_shot {"game_line": "vampire"} says "Brujah"
    When the model calls wod_chronicles {"action": "create", "name": "One night", "rules": "v20"}
    And the model calls create_character {"name": "Dee", "game_line": "vampire", "ready_made": "fighter"}
    Then text and data say "One night"
    And the text says "The sheet is by the book."
    When the model calls create_antagonist {"name": "Rocco", "template": "street_thug"}
    And the model calls roll_initiative_for_scene {"scene_id": "alley", "actors": [{"character_id": "Dee"}, {"npc_id": "rocco"}]}
    And the model calls advance_turn {}
    And the model calls get_current_turn {}
    Then text and data say "alley"
    When the model calls wod_attack {"attacker_character_id": "Dee", "target_npc_id": "Rocco"}
    And the model calls apply_damage {"target_id": "Dee", "damage_successes": 1, "damage_type": "lethal"}
    Then text and data say "Dee"
    And get_character {"character_id": "Dea"} is refused with "Dee"
    When the model calls set_initiative {"scene_id": "roof", "entries": [{"actor_name": "Dog", "initiative_score": 1}]}
    Then advance_turn {} is refused with "roof, alley"
