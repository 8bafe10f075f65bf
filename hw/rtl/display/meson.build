scan_out_rtl = files(
  'display_pkg.sv',
  'cursor_blend.sv',
  'display_registers.sv',
  'frame_crc.sv',
  'scan_compose.sv',
  'scan_fetch.sv',
  'scan_out.sv',
)
