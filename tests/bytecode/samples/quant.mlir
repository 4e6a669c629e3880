// Each kind of quantized type.
%0:11 = "t.types"() : () -> (
  !quant.any<i8<-8:7>>, !quant.any<u8:bf16>, !quant.calibrated<f32<-0.5:1.25>>,
  !quant.uniform<i8:f32, 0.5>, !quant.uniform<si8:f32, 0.5>, !quant.uniform<ui8:f32, 0.5:3>,
  !quant.uniform<i32<-100:127>:f64, 1.0e-3:-3>, tensor<2x!quant.uniform<u4:f16:0, {0.1:1, 2.0}>>,
  !quant.uniform<i8:f32:{0:1, 1:2}, {{0.1:1, 2.0}, {3.0:-1, 4.0}}>, !quant.uniform<u8:f32:{}, {0.1:200, 0.1:200}>,
  tuple<!quant.uniform<i8:f32:1, {0.25, 0.3:7}>>)
"t.inside_text"() {a = #dlti.dl_entry<"k", !quant.uniform<i8:f32:{1:2}, {{0.1:1, 2.0}}>>} : () -> ()
