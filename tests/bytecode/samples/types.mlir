// Every builtin type.
%0:10 = "t.scalars"() : () -> (i0, si8, ui1024, index, none, bf16, f80, f8E5M2, complex<i4>, !t.opaque<"x">)
%1:3 = "t.compound"() : () -> (tuple<>, tuple<i1, tuple<f32>>, (i1, () -> ()) -> (f32, f32))
%2:5 = "t.tensors"() : () -> (tensor<f32>, tensor<?x4xi8>, tensor<*xf16>, tensor<2xi1, "sparse">, vector<2x[4]xf32>)
%3:6 = "t.memrefs"() : () -> (memref<f32>, memref<?x4xi8, 3>, memref<*xf32>, memref<*xf32, "shared">,
                              memref<2xf32, affine_map<(i)[s] -> (i)>>, memref<4xf32, strided<[2], offset: ?>, 1>)
