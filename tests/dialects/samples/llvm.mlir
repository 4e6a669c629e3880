llvm.comdat @groups {
  llvm.comdat_selector @any any
}
llvm.mlir.global internal hidden thread_local unnamed_addr constant @text("h\C3\A9\00")
llvm.mlir.global @number(7 : i32) comdat(@groups::@any) {alignment = 4} : i32
llvm.mlir.global weak @computed() : i64 {
  %0 = llvm.mlir.constant(1) : i64
  llvm.return %0 : i64
}
llvm.mlir.alias external protected @other_name : i32 {
  %0 = llvm.mlir.addressof @number : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @resolve() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc internal local_unnamed_addr @chosen : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.func extern_weak hidden local_unnamed_addr fastcc @format(!llvm.ptr {llvm.noalias}, ...) -> (i32 {llvm.noundef}) vscale_range(1, 16) comdat(@groups::@any)
llvm.func @anything(...) attributes {sym_visibility = "private"}
llvm.func @instructions(%i: i32, %f: vector<2xf32>, %p: !llvm.ptr, %c: i1, %s: !llvm.struct<"pair", (i32, array<2 x ptr<1>>)>) attributes {personality = @anything} {
  %0 = llvm.icmp "sle" %i, %i : i32
  %1 = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<nnan, ninf>} : vector<2xf32>
  %2 = llvm.alloca inalloca %i x !llvm.struct<packed (i8, f32)> {alignment = 0} : (i32) -> !llvm.ptr
  %3 = llvm.getelementptr inbounds %p[%i, 1, -1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x f32>)>
  %4 = llvm.extractvalue %s[1, 0] : !llvm.struct<"pair", (i32, array<2 x ptr<1>>)>
  %5 = llvm.insertvalue %i, %s[0] : !llvm.struct<"pair", (i32, array<2 x ptr<1>>)>
  %6 = llvm.shufflevector %f, %f [0, 3, -1] : vector<2xf32>
  %7 = llvm.call fastcc tail @format(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) ["cold"(), "align"(%p, %i : !llvm.ptr, i32)] {no_unwind} : (!llvm.ptr {llvm.noalias}, i32) -> (i32 {llvm.noundef})
  llvm.call %p(%i) [] : !llvm.ptr, (i32) -> ()
  %8 = llvm.call_intrinsic "llvm.ctpop"(%i) ["tag"(%i : i32)] : (i32) -> i32
  llvm.intr.assume %c : i1
  llvm.intr.assume %c ["nonnull"(%p : !llvm.ptr)] : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<1 x ptr>
  %9 = llvm.invoke %p(%i) to ^next(%i : i32) unwind ^pad ["tag"()] : !llvm.ptr, (i32) -> i32
^next(%j: i32):
  llvm.switch %j : i32, ^jump [-1: ^next(%i : i32), 5: ^jump] {branch_weights = array<i32: 1, 2, 3>}
^jump:
  llvm.indirectbr %p : !llvm.ptr, [^next(%i : i32), ^last]
^last:
  llvm.switch %i : i32, ^next(%i : i32) []
^pad:
  %10 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.return
}
"a.types"() {a = !llvm.struct<(struct<(index)>, array<2 x si8>, array<1 x vector<2x!llvm.ptr>>, x86_amx, ppc_fp128)>} : () -> ()
"a.types"() {a = !llvm.struct<"list\22", packed (struct<"list\22">, !llvm.ptr<0>)>, b = !llvm.struct<"unknown", opaque>, c = !llvm.struct<()>} : () -> ()
"a.types"() {a = !llvm.target<"image", i32, ptr, 4, 5>, b = !llvm.target<"event">, c = !llvm.func<void (token, label, metadata)>} : () -> ()
"a.ranges"() {a = #llvm.constant_range<i8, 255, 12>, b = #llvm.constant_range<i1, 0, 1>, c = #llvm.constant_range<i80, -1, 300>} : () -> ()
#root = #llvm.tbaa_root<id = "root">
#scalar = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
"a.aliasing"() {a = #llvm.tbaa_type_desc<id = "pair", members = {<#scalar, 0>, #llvm.tbaa_member<#scalar, 4>}>} : () -> ()
"a.debug"() {a = #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_convert(8, 7), DW_OP_constu(3), DW_OP_deref]>} : () -> ()
"a.debug"() {a = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", encoding = DW_ATE_signed>>} : () -> ()
llvm.mlir.global @empty_initializer() : i32 {}
llvm.func @empty_body() {}
!ring = !llvm.struct<"ring", (struct<"link", (array<2 x struct<"ring">>, struct<"plain", (i8)>)>)>
!link = !llvm.struct<"link", (array<2 x struct<"ring", (struct<"link">)>>, struct<"plain", (i8)>)>
llvm.func @member_of_a_recursive_struct(%ring: !ring) -> !link {
  %link = llvm.extractvalue %ring[0] : !ring
  %again = llvm.extractvalue %ring[0, 0, 1] : !ring
  llvm.return %link : !link
}
