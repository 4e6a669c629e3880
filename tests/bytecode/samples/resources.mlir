// Blobs that are used, equal, unused and only declared, and external resources of each kind.
"t.weights"() {
  a = dense_resource<missing> : tensor<2xi8>, b = dense_resource<wide> : tensor<2xi32>,
  c = dense_resource<twin> : tensor<8xi8>, d = dense_resource<small> : tensor<1xi8>
} : () -> ()
{-#
  dialect_resources: { builtin: {
    small: "0x010000002A", unused: "0x0400000001020304",
    wide: "0x100000000102030405060708", twin: "0x080000000102030405060708"
  } },
  external_resources: { tool: { name: "value", on: true, data: "0x08000000FF" }, other: { off: false } }
#-}
