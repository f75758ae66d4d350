// The great lamp catches, and out at sea the ferry answers.

on.turnOn('great-lamp', () => {
  game.say('The wick gutters, and then it takes.')
  game.startTimer('blaze', 1.5)
})

on.timer('blaze', () => {
  game.show('great-light')
  game.startTimer('answer', 2.5)
})

on.timer('answer', () => {
  game.show('ferry')
  game.playSound('sounds/horn.wav')
  game.say('A horn, close in. Her lights swing away from the rocks.')
  game.open('gallery-door')
  game.setObjective('Go out to the telescope on the gallery, and see her past.')
})
