// Every event starts from the script as it was loaded, so this is never seen above 1.
let rings = 0

on.start(() => game.setObjective('Ring the bell.'))

on.use('bell', () => {
  rings += 1
  variables.draw = Math.floor(game.random() * 3) + Math.floor(Math.random() * 2)
  game.say(`Ring ${rings}, draw ${variables.draw}.`, 'Bell')
  game.playSound('sounds/tick.wav', 'bell')
  if (variables.draw === 0) game.toggle('shutter')
  if (variables.draw === 1) game.sendLift('hoist')
})

on.useItem('coin', 'bell', () => {
  game.take('coin')
  game.startDialogue('farewell')
})

on.turnOn('lever', () => {
  game.open('gate')
  game.startTimer('shut', 4)
})
on.turnOff('lever', () => game.stopTimer('shut'))
on.timer('shut', () => {
  game.close('gate')
  game.close('lever')
})

on.enter('porch', () => {
  const { eye, facing } = game.player()
  variables.seen = game.castRay(eye, facing, 6)?.object ?? 'nothing'
})
on.leave('porch', () => console.log(game.count('coin'), game.has('key'), game.isOn('gate')))

on.pickUp('coin', () => game.setSafePoint('landing'))
on.combine('spyglass', () => game.give('stone'))
on.turnOn('socket', () => game.hide('embers'))
on.turnOff('socket', () => (game.isShown('embers') ? game.win() : game.show('embers')))
on.arrive('lift', (stop) => console.log(stop, game.positionOf('lift')))
on.turnOn('locked-door', () => variables.mood === 'rich' && game.teleport('landing'))
