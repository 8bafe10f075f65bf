common_rtl = files(
  'card_pkg.sv',
  'common/delay.sv',
  'common/fifo.sv',
  'common/register_port.sv',
)
