// Every builtin attribute, with the values whose encodings are easy to get wrong.
"t.numbers"() {
  a = -1 : i32, b = -1 : i64, c = -1 : i8, d = 255 : ui8, e = -5 : si17, f = true, g = -3 : index, h = 0 : i128,
  i = -1 : i129, j = 18446744073709551616 : i96, k = 0.1 : f16, l = -0.0 : bf16, m = 0x7FC00001 : f32, n = 0.1,
  o = 1.5 : f80, p = 0.1 : f128, q = 1.0 : f8E4M3FN, r = 2.5 : tf32
} : () -> ()
"t.nested"() {
  a = [], b = [1, [unit, "x"], {z = 1, "\C3\A9" = 2, Z = 3}], c = "typed" : i32, d = "a\00b\FF", e = @f, f = @m::@n::@f,
  g = (i1) -> (), h, i = distinct[0]<1>, j = distinct[1]<1>, k = distinct[0]<1>
} : () -> ()
"t.elements"() {
  a = array<i1: true, false>, b = array<i64>, c = array<f32: 1.0, -2.0>, d = array<i8: -1, 2>,
  e = dense<[true, false, true]> : tensor<3xi1>, f = dense<true> : vector<9xi1>, g = dense<> : tensor<0xi32>,
  h = dense<[7, 7]> : tensor<2xi17>, i = dense<[0.0, -0.0]> : tensor<2xf32>, j = dense<(1.0, 2.0)> : tensor<2xcomplex<f64>>,
  k = dense<["a", "b"]> : tensor<2x!t.text>, l = dense<"same"> : tensor<4x!t.text>,
  m = sparse<[[0, 1], [2, 3]], [5, 6]> : tensor<3x4xi32>
} : () -> ()
"t.text"() {
  a = affine_map<(i, j)[n] -> (2 + i, j * 1, n * 2)>, b = affine_set<(i)[n] : (i <= n, i == 0)>,
  c = strided<[?, 1], offset: 0>, d = #t.thing< a ,b > : i7, e = #arith.overflow<nuw,  nsw>
} : () -> ()
