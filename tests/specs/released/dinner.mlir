func.func @dinner(%bowl: !kitchen.bowl<2, f32>) {
  kitchen.heat to 180 C
  %stirred = kitchen.stir %bowl times 8 at brisk : !kitchen.bowl<2, f32>
  kitchen.rest 2 min
  kitchen.serve %stirred to "Ada" : !kitchen.bowl<2, f32>
  return
}
