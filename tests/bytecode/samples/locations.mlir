// Written and implicit locations. The first op names the position of the second, so they share an entry.
"t.a"() : () -> () loc("<stdin>":3:1)
"t.b"() {s = "é"} : () -> ()  "t.c"() : () -> ()
"t.d"() : () -> () loc("<stdin>":3:32)
"t.e"() : () -> () loc(#later)
"t.f"() : () -> () loc(callsite("callee"("f":1:2) at fused<"m">["g":3, unknown, "name"]))
"t.g"() : () -> () loc(fused["f":1:2 to :9, "f":1:2 to 4:1, "f":0, "f":5:6 to 5:6])
func.func @f(%n: index,
	%m: index loc(unknown), %k: index loc("k")) {
  scf.for %i = %n to %m step %k {
  } loc("loop")
  return
}
#later = loc("later":7:7)
