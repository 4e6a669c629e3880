emitc.include <"stdint.h">
emitc.include "local.h"
emitc.global static const @table : !emitc.array<2x3xi32> = dense<7>
emitc.global @count : i32 = 4
emitc.global extern @elsewhere : !emitc.ptr<f32>
emitc.global @nothing : !emitc.ptr<f32> = #emitc.opaque<"NULL">
emitc.class @model {
  emitc.field @weights : !emitc.array<2xf32> = dense<[0.5, 1.5]>
  emitc.field @bias : f32
}
emitc.func private @declared(i32) attributes {specifiers = ["extern"]}

emitc.func @control(%n: i32, %k: index, %flag: i1) -> i32 attributes {specifiers = ["static", "inline"]} {
  for %i = %k to %k step %k {
    if %flag {
      call @declared(%n) : (i32) -> ()
    } else {
      verbatim "skip();"
    }
  }
  for %i = %n to %n step %n : i32 {
    if %flag {
    }
  } {unroll}
  switch %n : i32
  case -1 {
    yield
  }
  case 5 {
    yield
  }
  default {
  }
  do {
    verbatim "step();"
  } while {
    %again = expression : () -> i1 {
      %more = call_opaque "more"() : () -> i1
      yield %more : i1
    }
    yield %again : i1
  }
  %slot = get_global @count : !emitc.lvalue<i32>
  %address = address_of %slot : !emitc.lvalue<i32>
  %back = dereference %address : !emitc.ptr<i32>
  %loaded = load %back : <i32>
  return %loaded : i32
}
