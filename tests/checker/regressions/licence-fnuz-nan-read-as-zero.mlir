// EXPECT: invalid|unknown
// 0x80 is the NaN of f8E4M3FNUZ, not -0. Where k = 12345 the target is always NaN.
func.func @src(%a: f8E4M3FNUZ, %b: f8E4M3FNUZ, %c: f8E4M3FNUZ, %k: i32) -> f8E4M3FNUZ {
  %s = arith.addf %a, %b fastmath<reassoc> : f8E4M3FNUZ
  %r = arith.addf %s, %c fastmath<reassoc> : f8E4M3FNUZ
  %m = arith.constant 12345 : i32
  %t = arith.cmpi eq, %k, %m : i32
  %v = arith.select %t, %r, %a : f8E4M3FNUZ
  return %v : f8E4M3FNUZ
}
func.func @tgt(%a: f8E4M3FNUZ, %b: f8E4M3FNUZ, %c: f8E4M3FNUZ, %k: i32) -> f8E4M3FNUZ {
  %n = arith.constant 0x80 : f8E4M3FNUZ
  %s = arith.addf %b, %c fastmath<reassoc> : f8E4M3FNUZ
  %u = arith.addf %s, %n : f8E4M3FNUZ
  %r = arith.addf %a, %u fastmath<reassoc> : f8E4M3FNUZ
  %m = arith.constant 12345 : i32
  %t = arith.cmpi eq, %k, %m : i32
  %v = arith.select %t, %r, %a : f8E4M3FNUZ
  return %v : f8E4M3FNUZ
}
