// Value numbers, isolation, successors and use-list orders.
func.func @loops(%n: index, %c: i1) -> index {
  %sum = scf.for %i = %n to %n step %n iter_args(%acc = %n) -> index {
    %r = scf.if %c -> index {
      %x = arith.addi %acc, %i : index
      scf.yield %x : index
    } else {
      scf.yield %n : index
    }
    scf.yield %r : index
  }
  scf.execute_region {
    %free = arith.constant 1 : index
    scf.yield
  }
  scf.index_switch %n
  case 0 {
    "t.use"(%sum) : (index) -> ()
    scf.yield
  }
  default {
    "t.use"(%sum, %sum) : (index, index) -> ()
  }
  cf.br ^define
^use:
  %twice = arith.muli %late, %late : index
  return %twice : index
^define:
  %late = arith.addi %sum, %n : index
  cf.cond_br %c, ^use, ^loop(%late : index)
^loop(%again: index):
  cf.br ^loop(%again : index)
}
"t.forward"(%v#0, %v#0, %v#1, %v#1, %v#2, %v#2, %v#7, %v#7) : (i1, i1, i1, i1, i1, i1, i1, i1) -> ()
%v:8 = "t.many"() : () -> (i1, i1, i1, i1, i1, i1, i1, i1)
"t.pairs"(%v#3) ({
  "t.use"(%v#3, %v#3) : (i1, i1) -> ()
}, {}, {
^empty:
}) : (i1) -> ()
"t.use"(%v#3, %v#3, %v#3, %v#3, %v#3, %v#3, %v#3, %v#3) : (i1, i1, i1, i1, i1, i1, i1, i1) -> ()
"dotless"() : () -> ()
