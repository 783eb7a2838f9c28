Feature: The eleven interactive cards
  A card that needs a choice returns structured options, and an agent answers
  with an option's number or its command. The terminal shows the same options.

  @card-Cellar @structured-options @number-or-command @terminal-parity
  Scenario Outline: Cellar, answered <how>
    Given a game with Cellar
    And seat 1 holds "Cellar, 2 Copper, Estate" over a deck of "Gold, Silver, Duchy"
    When seat 1 sends "play_action Cellar"
    Then the message says "Card requires choice"
    And seat 1 owes step 1 of Cellar, "discard_for_cellar", with the options:
      | Discard: Copper, Copper, Estate (draw 3) | discard_for_cellar Copper,Copper,Estate |
      | Discard: Copper, Copper (draw 2)         | discard_for_cellar Copper,Copper        |
      | Discard: Copper, Estate (draw 2)         | discard_for_cellar Copper,Estate        |
      | Discard: Copper (draw 1)                 | discard_for_cellar Copper               |
      | Discard: Estate (draw 1)                 | discard_for_cellar Estate               |
      | Discard nothing                          | discard_for_cellar                      |
    When seat 1 answers "discard_for_cellar Copper,Estate" <how>
    Then seat 1's hand is "Copper, Silver, Gold"
    And seat 1's discard pile is "Copper, Estate"
    And the turn has 1 action, 1 buy and 0 coins

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @pending-effect @structured-options
  Scenario: The reply to the move itself holds the choice, and each option names its cards
    Given a game with Cellar
    And seat 1 holds "Cellar, Copper, Estate"
    When seat 1 sends "play_action Cellar"
    Then "pendingEffect.card" is "Cellar"
    And "pendingEffect.effect" is "discard_for_cellar"
    And "pendingEffect.options.0.index" is 1
    And "pendingEffect.options.0.command" is "discard_for_cellar Copper,Estate"
    And "pendingEffect.options.0.cardNames" is ["Copper", "Estate"]
    And "validMoves.0" is "discard_for_cellar Copper,Estate"
    And the reply mentions "Discard: Copper, Estate (draw 2)"

  @card-Chapel @structured-options @number-or-command @terminal-parity
  Scenario Outline: Chapel, answered <how>
    Given a game with Chapel
    And seat 1 holds "Chapel, 5 Curse"
    When seat 1 sends "play_action Chapel"
    Then seat 1 owes step 1 of Chapel, "trash_cards", with the options:
      | Trash: Curse, Curse, Curse, Curse | trash_cards Curse,Curse,Curse,Curse |
      | Trash: Curse, Curse, Curse        | trash_cards Curse,Curse,Curse       |
      | Trash: Curse, Curse               | trash_cards Curse,Curse             |
      | Trash: Curse                      | trash_cards Curse                   |
      | Trash nothing                     | trash_cards                         |
    When seat 1 answers "trash_cards Curse,Curse,Curse,Curse" <how>
    Then the trash is "4 Curse"
    And seat 1's hand is "Curse"

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Remodel @structured-options @number-or-command @terminal-parity @multi-step
  Scenario Outline: Remodel, answered <how>
    Given a game with Remodel
    And seat 1 holds "Remodel, Copper, Gold"
    When seat 1 sends "play_action Remodel"
    Then seat 1 owes step 1 of Remodel, "trash_cards", with the options:
      | Trash: Gold (gain up to $8)   | trash_cards Gold   |
      | Trash: Copper (gain up to $2) | trash_cards Copper |
    When seat 1 answers "trash_cards Copper" <how>
    Then seat 1 owes step 2 of Remodel, "gain_card", with the options:
      | Gain: Estate ($2) | gain_card Estate |
      | Gain: Cellar ($2) | gain_card Cellar |
      | Gain: Copper ($0) | gain_card Copper |
      | Gain: Curse ($0)  | gain_card Curse  |
    When seat 1 answers "gain_card Cellar" <how>
    Then the trash is "Copper"
    And seat 1's discard pile is "Cellar"

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Mine @structured-options @number-or-command @terminal-parity @multi-step
  Scenario Outline: Mine, answered <how>
    Given a game with Mine
    And seat 1 holds "Mine, Copper, Silver, Estate"
    When seat 1 sends "play_action Mine"
    Then seat 1 owes step 1 of Mine, "select_treasure_to_trash", with the options:
      | Trash: Silver (gain up to $6) | select_treasure_to_trash Silver |
      | Trash: Copper (gain up to $3) | select_treasure_to_trash Copper |
    When seat 1 answers "select_treasure_to_trash Silver" <how>
    Then seat 1 owes step 2 of Mine, "gain_card", with the options:
      | Gain to hand: Gold ($6)   | gain_card Gold   |
      | Gain to hand: Silver ($3) | gain_card Silver |
      | Gain to hand: Copper ($0) | gain_card Copper |
    When seat 1 answers "gain_card Gold" <how>
    Then seat 1's hand is "Copper, Gold, Estate"
    And the trash is "Silver"

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Mine
  Scenario: Mine gains a Treasure that costs at most 3 more
    Given a game with Mine
    And seat 1 holds "Mine, Copper"
    When seat 1 sends "play_action Mine; select_treasure_to_trash Copper"
    Then seat 1 may send "gain_card Silver" but not "gain_card Gold"

  @card-Workshop @structured-options @number-or-command @terminal-parity
  Scenario Outline: Workshop, answered <how>
    Given a game with Workshop
    And seat 1 holds "Workshop"
    When seat 1 sends "play_action Workshop"
    Then seat 1 may send "gain_card Gardens" but not "gain_card Duchy"
    When seat 1 answers "gain_card Smithy" <how>
    Then seat 1's discard pile is "Smithy"
    And the Smithy pile holds 9

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Workshop
  Scenario: Nothing is gained from an empty pile
    Given a game with Workshop
    And the Smithy pile is down to 0
    And seat 1 holds "Workshop"
    When seat 1 sends "play_action Workshop"
    Then seat 1 may send "gain_card Silver" but not "gain_card Smithy"

  @card-Feast @structured-options @number-or-command @terminal-parity
  Scenario Outline: Feast, answered <how>
    Given a game with Feast
    And seat 1 holds "Feast"
    When seat 1 sends "play_action Feast"
    Then seat 1 may send "gain_card Market" but not "gain_card Gold"
    When seat 1 answers "gain_card Duchy" <how>
    Then seat 1's discard pile is "Duchy"
    And the trash is "Feast"
    And seat 1's play area is ""

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Library @structured-options @number-or-command @terminal-parity @multi-step
  Scenario Outline: Library, answered <how>
    Given a game with Library
    And seat 1 holds "Library, 4 Copper" over a deck of "Village, Silver, Smithy, Gold, Estate"
    When seat 1 sends "play_action Library"
    Then seat 1 owes step 1 of Library, "library_set_aside", with the options:
      | Set aside: Village | library_set_aside Village |
      | Keep: Village      | library_keep Village      |
    When seat 1 answers "library_set_aside Village" <how>
    Then seat 1 owes step 2 of Library, "library_set_aside", with the options:
      | Set aside: Smithy | library_set_aside Smithy |
      | Keep: Smithy      | library_keep Smithy      |
    When seat 1 answers "library_keep Smithy" <how>
    Then seat 1's hand is "4 Copper, Silver, Gold, Smithy"
    And seat 1's discard pile is "Village"
    And seat 1's deck is "Estate"

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-ThroneRoom @structured-options @number-or-command @terminal-parity
  Scenario Outline: Throne Room, answered <how>
    Given a game with Throne Room
    And seat 1 holds "Throne Room, 2 Smithy, Market, Copper" over a deck of "7 Silver"
    When seat 1 sends "play_action Throne Room"
    Then seat 1 owes step 1 of Throne Room, "select_action_for_throne", with the options:
      | Play twice: Market | select_action_for_throne Market |
      | Play twice: Smithy | select_action_for_throne Smithy |
    When seat 1 answers "select_action_for_throne Smithy" <how>
    Then seat 1's hand is "Smithy, Market, Copper, 6 Silver"
    And seat 1's play area is "Smithy, Throne Room"
    And the turn has 0 actions, 1 buy and 0 coins

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Chancellor @structured-options @number-or-command @terminal-parity
  Scenario Outline: Chancellor, answered <how>
    Given a game with Chancellor
    And seat 1 holds "Chancellor" over a deck of "Gold, Estate"
    When seat 1 sends "play_action Chancellor"
    Then seat 1 owes step 1 of Chancellor, "chancellor_decision", with the options:
      | Yes: discard the deck | chancellor_decision yes |
      | No: keep the deck     | chancellor_decision no  |
    When seat 1 answers "chancellor_decision yes" <how>
    Then seat 1's deck is ""
    And seat 1's discard pile is "Gold, Estate"
    And the turn has 0 actions, 1 buy and 2 coins

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Chancellor
  Scenario: Chancellor may keep the deck, and still pays
    Given a game with Chancellor
    And seat 1 holds "Chancellor" over a deck of "Gold, Estate"
    When seat 1 sends "play_action Chancellor; chancellor_decision no"
    Then seat 1's deck is "Gold, Estate"
    And seat 1's discard pile is ""
    And the turn has 0 actions, 1 buy and 2 coins

  @card-Spy @structured-options @number-or-command @terminal-parity @multi-step
  Scenario Outline: Spy, answered <how>
    Given a game with Spy
    And seat 1 holds "Spy" over a deck of "Copper, Silver, Duchy"
    And seat 2 holds "" over a deck of "Gold, Estate"
    When seat 1 sends "play_action Spy"
    And seat 1 answers "spy_decision no" <how>
    Then seat 1 owes step 2 of Spy, "spy_decision", with the options:
      | Yes: discard seat 2's Gold     | spy_decision yes |
      | No: leave seat 2's Gold on top | spy_decision no  |
    When seat 1 answers "spy_decision yes" <how>
    Then seat 1's hand is "Copper"
    And seat 1's deck is "Silver, Duchy"
    And seat 2's discard pile is "Gold"
    And the turn has 1 action, 1 buy and 0 coins

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |

  @card-Bureaucrat @structured-options @number-or-command @terminal-parity
  Scenario Outline: Bureaucrat, answered <how>
    Given a game with Bureaucrat
    And seat 1 holds "Bureaucrat" over a deck of "Copper"
    And seat 2 holds "2 Estate, Duchy, Curse, Gold" over a deck of "Copper"
    When seat 1 sends "play_action Bureaucrat"
    Then seat 2 owes step 1 of Bureaucrat, "reveal_and_topdeck", with the options:
      | Put on deck: Duchy  | reveal_and_topdeck Duchy  |
      | Put on deck: Estate | reveal_and_topdeck Estate |
    When seat 2 answers "reveal_and_topdeck Estate" <how>
    Then seat 1's deck is "Silver, Copper"
    And seat 2's deck is "Estate, Copper"
    And seat 1's log says "seat 2 puts Estate on the deck"

    Examples:
      | how             |
      | by number       |
      | by command      |
      | in the terminal |
