func.func @matrix(%m: memref<?x?xf32>, %i: index, %mask: vector<[4]x[4]xi1>, %pad: f32, %row: vector<[4]xf32>, %lanes: vector<[4]xi1>, %short: vector<[8]xi16>) {
  %a = arm_sme.tile_load %m[%i, %i], %pad, %mask layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
  %b = arm_sme.outerproduct %row, %row kind<sub> acc(%a) masks(%lanes, %lanes) : vector<[4]xf32>, vector<[4]xf32>
  %c = arm_sme.insert_tile_slice %row, %b[%i] : vector<[4]xf32> into vector<[4]x[4]xf32>
  %d = arm_sme.extract_tile_slice %c[%i] layout<vertical> : vector<[4]xf32> from vector<[4]x[4]xf32>
  arm_sme.store_tile_slice %c, %i, %lanes, %m[%i, %i] : memref<?x?xf32>, vector<[4]xi1>, vector<[4]x[4]xf32>
  %e = arm_sme.smopa_2way %short, %short : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  %f = arm_sme.streaming_vl <word>
  return
}

func.func @vectors(%bytes: vector<[16]xi8>, %sum: vector<[4]xi32>, %lanes: vector<[4]xi1>, %fixed: vector<8xi8>) {
  %a = arm_sve.sdot %sum, %bytes, %bytes : vector<[16]xi8> to vector<[4]xi32>
  %b = arm_sve.masked.muli %lanes, %a, %sum : vector<[4]xi1>, vector<[4]xi32>
  %c = arm_sve.convert_to_svbool %lanes : vector<[4]xi1>
  %d = arm_sve.convert_from_svbool %c : vector<[4]xi1>
  %e:2 = arm_sve.zip.x2 %a, %b : vector<[4]xi32>
  %f = arm_neon.intr.smull %fixed, %fixed : vector<8xi8> to vector<8xi16>
  return
}
