scan_out_rtl = files(
  'display_pkg.sv',
  'cursor_blend.sv',
  'display_registers.sv',
  'frame_crc.sv',
  'scan_compose.sv',
  'scan_fetch.sv',
  'scan_out.sv',
)

display_rtl = scan_out_rtl + files(
  '../crossing/bit_synchroniser.sv',
  '../crossing/crossing_fifo.sv',
  '../crossing/value_synchroniser.sv',
  'display.sv',
  'output_stage.sv',
  'pixel_repeater.sv',
  'tmds_encoder.sv',
  'video_timing.sv',
)
