// Runs a job from the moment flush_i falls: for each band, every pass in order, then the write-out.
// Emits the pieces that need no front end: clear, load, fill, store, and a mark after each pass.
// It moves on as soon as a pass's pieces are queued, and waits for the pixel pipeline to empty only
// to change the colour table.
module sequencer import card_pkg::*, engine_pkg::*; #(
  parameter int unsigned BandPixels = 32768
) (
  input  logic                clk_i,
  input  logic                flush_i,

  input  buffer_t             job_buffer_i,
  input  logic                band_dirty_i,
  output logic                bad_job_o,
  output logic                job_known_o,  // one clock, once job_o is good
  output logic                sizing_o,
  output job_t                job_o,
  output buffer_t [Slots-1:0] buffers_o,

  output logic [11:0]         band_pitch_o,
  output position_t           band_top_o,
  output pass_number_t [1:0]  image_owners_o,
  output logic                other_image_o,
  output logic [10:0]         colours_o,
  output logic                colour_write_o,
  output logic [9:0]          colour_index_o,
  output colour_t             colour_o,
  input  logic                mark_i,

  output pass_t               pass_o,
  output pass_number_t        pass_number_o,
  output window_t             window_o,
  output logic                start_map_o,
  output logic                start_sprites_o,
  input  logic                front_done_i,

  input  logic                room_i,
  output logic                valid_o,
  output piece_t              piece_o,
  output pass_number_t        piece_pass_o,  // for any piece, one clock after it

  output logic                fetch_o,
  output line_run_t           run_o,
  input  logic                available_i,
  output logic                take_o,
  input  logic                line_valid_i,
  input  line_t               line_i
);
  localparam int unsigned PassLines = $bits(pass_t) / $bits(line_t);

  typedef enum logic [4:0] {
    AskJob, ReadJob, CheckJob, SizeBand, Clear,
    PlaceBand, StartBand, Load, Mark,
    AskPass, ReadPass, Clip, Plan, Dispatch, Fill,
    BindImage, Drain, LoadColours, StartFront, RunFront,
    Store, Stopped
  } state_e;

  state_e state_q;
  pass_number_t next_pass_q;
  line_number_t pass_line_q;
  logic [11:0] band_rows_q, band_end_q, right_q, bottom_q;
  logic signed [17:0] band_left_q;
  logic [15:0] top_q;
  logic [1:0] part_q;
  logic reading_q, visible_q, image_bound_q, new_image_q, new_palette_q, new_colours_q;
  logic drained, slot_free, loading_colours, start_colours_q, colours_take;
  logic [10:0] loaded_colours_q;
  logic [6:0] last_colour_line_q;
  buffer_t image_q, first_image_q, other_image_q, palette_q;

  always_comb begin
    buffers_o[SLOT_JOB]        = job_buffer_i;
    buffers_o[SLOT_TARGET]     = job_o.target;
    buffers_o[SLOT_IMAGE]      = first_image_q;
    buffers_o[SlotOtherImage]  = other_image_q;
    buffers_o[SLOT_PALETTE]    = palette_q;
    buffers_o[SLOT_LIST]       = pass_o.list_;
    buffers_o[SLOT_INDEX]      = pass_o.index;
    buffers_o[SLOT_TRANSFORMS] = pass_o.transforms;
  end

  assign sizing_o = state_q == SizeBand;
  assign take_o = colours_take || (reading_q && available_i);

  palette_loader u_palette (
    .clk_i, .flush_i, .available_i, .line_i, .colour_o,
    .start_i    (start_colours_q),
    .last_line_i(last_colour_line_q),
    .busy_o     (loading_colours),
    .take_o     (colours_take),
    .write_o    (colour_write_o),
    .index_o    (colour_index_o)
  );

  mark_counter u_marks (
    .clk_i, .flush_i,
    .entered_i     (valid_o && piece_o.op.mark),
    .left_i        (mark_i),
    .slot_changed_i(state_q == BindImage && slot_free),
    .drained_o     (drained),
    .slot_free_o   (slot_free)
  );

  function automatic logic size_is_bad(logic [15:0] size);
    return size == '0 || 32'(size) > MAX_TARGET;
  endfunction

  always_ff @(posedge clk_i) begin
    {fetch_o, job_known_o, start_map_o, start_sprites_o, start_colours_q} <= '0;
    piece_pass_o <= pass_number_o;
    if (available_i) reading_q <= 1'b0;

    unique case (state_q)
      AskJob: begin
        fetch_o       <= 1'b1;
        run_o         <= '{slot: SLOT_JOB, pass: BandPass, default: '0};
        reading_q     <= 1'b1;
        pass_number_o <= BandPass;
        state_q       <= ReadJob;
      end
      ReadJob: if (line_valid_i) state_q <= CheckJob;
      CheckJob: begin
        bad_job_o <= size_is_bad(job_o.width) || size_is_bad(job_o.height)
            || job_o.pitch[4:0] != '0 || job_o.pitch[15:2] < job_o.width[13:0]
            || job_o.first_row >= job_o.height || 32'(job_o.passes) > MAX_PASSES;
        band_pitch_o <= (job_o.width[11:0] + 12'd7) & ~12'd7;
        band_left_q  <= 18'(BandPixels);
        band_rows_q  <= '1;
        band_end_q   <= job_o.first_row[11:0];
        band_top_o   <= '0;
        state_q      <= SizeBand;
      end
      // Counts the rows that fit while the cache is being emptied.
      SizeBand: begin
        if (bad_job_o) begin
          state_q <= Stopped;
        end else if (band_left_q < 0 || band_rows_q == job_o.height[11:0]) begin
          job_known_o <= 1'b1;
          state_q     <= band_dirty_i ? Clear : PlaceBand;
        end else begin
          band_left_q <= band_left_q - 18'(band_pitch_o);
          band_rows_q <= band_rows_q + 1'b1;
        end
      end
      Clear: if (room_i) state_q <= PlaceBand;

      PlaceBand: begin
        band_top_o  <= position_t'(band_end_q);
        band_end_q  <= band_end_q + band_rows_q;
        next_pass_q <= '0;
        pass_line_q <= line_number_t'($bits(job_t) / $bits(line_t));
        state_q     <= band_end_q == job_o.height[11:0] ? Stopped : StartBand;
      end
      StartBand: begin
        if (band_end_q > job_o.height[11:0]) band_end_q <= job_o.height[11:0];
        state_q <= job_o.flags.load ? Load : Mark;
      end
      Load, Fill: if (room_i) state_q <= Mark;
      Mark: if (room_i) state_q <= AskPass;

      AskPass: begin
        if (next_pass_q == pass_number_t'(job_o.passes)) begin
          pass_number_o <= BandPass;
          state_q       <= Store;
        end else begin
          fetch_o       <= 1'b1;
          run_o <= '{
            slot: SLOT_JOB, pass: next_pass_q, last: 11'(PassLines - 1), line: pass_line_q,
            default: '0
          };
          reading_q     <= 1'b1;
          part_q        <= '0;
          pass_number_o <= next_pass_q;
          state_q       <= ReadPass;
        end
        next_pass_q <= next_pass_q + 1'b1;
        pass_line_q <= line_number_t'(10'(pass_line_q[9:0] + 10'(PassLines)));
      end
      ReadPass: if (line_valid_i) begin
        part_q <= part_q + 1'b1;
        if (part_q == 2'(PassLines - 1)) state_q <= Clip;
        else reading_q <= 1'b1;
      end
      Clip: begin
        right_q   <= pass_o.clip_right < job_o.width ? pass_o.clip_right[11:0] : job_o.width[11:0];
        bottom_q  <= pass_o.clip_bottom < 16'(band_end_q) ? pass_o.clip_bottom[11:0] : band_end_q;
        top_q     <= pass_o.clip_top > 16'(band_top_o) ? pass_o.clip_top : 16'(band_top_o);
        colours_o <= 32'(pass_o.colours) < MAX_COLOURS ? pass_o.colours[10:0] : 11'(MAX_COLOURS);
        new_image_q   <= !image_bound_q || pass_o.image != image_q;
        new_palette_q <= pass_o.palette != palette_q;
        state_q       <= Plan;
      end
      Plan: begin
        visible_q <= pass_o.clip_left < 16'(right_q) && top_q < 16'(bottom_q);
        window_o <= '{
          x: '{first: position_t'(pass_o.clip_left), last: position_t'(right_q - 1'b1)},
          y: '{first: position_t'(top_q), last: position_t'(bottom_q - 1'b1)}
        };
        new_colours_q <= colours_o != '0 && (new_palette_q || colours_o > loaded_colours_q);
        last_colour_line_q <= 7'((colours_o - 11'd1) >> 3);
        state_q       <= Dispatch;
      end
      Dispatch: begin
        if (!visible_q || pass_o.flags.kind > KIND_SPRITES) state_q <= Mark;
        else if (pass_o.flags.kind == KIND_FILL) state_q <= Fill;
        else state_q <= new_image_q ? BindImage : new_colours_q ? Drain : StartFront;
      end
      BindImage: if (slot_free) begin
        if (other_image_o) first_image_q <= pass_o.image;
        else other_image_q <= pass_o.image;
        image_owners_o[!other_image_o] <= pass_number_o;
        other_image_o <= !other_image_o;
        image_q       <= pass_o.image;
        image_bound_q <= 1'b1;
        state_q       <= new_colours_q ? Drain : StartFront;
      end
      // No span can need a table before the job's first, so that loads while the cache empties.
      Drain: if (drained || loaded_colours_q == '0) begin
        palette_q        <= pass_o.palette;
        loaded_colours_q <= colours_o;
        start_colours_q  <= 1'b1;
        fetch_o          <= 1'b1;
        run_o <= '{
          slot: SLOT_PALETTE, pass: pass_number_o, last: 11'(last_colour_line_q), default: '0
        };
        state_q <= LoadColours;
      end
      LoadColours: if (!start_colours_q && !loading_colours) state_q <= StartFront;
      StartFront: begin
        start_map_o     <= pass_o.flags.kind == KIND_MAP;
        start_sprites_o <= pass_o.flags.kind == KIND_SPRITES;
        fetch_o         <= pass_o.flags.kind == KIND_MAP && pass_o.flags.per_line;
        run_o <= '{
          one_burst: 1'b0,
          slot: SLOT_TRANSFORMS,
          pass: pass_number_o,
          last: window_o.y.last - window_o.y.first,
          line: line_number_t'(position_t'(window_o.y.first - position_t'(pass_o.clip_top)))
        };
        state_q <= RunFront;
      end
      RunFront: if (front_done_i) state_q <= Mark;

      Store: if (room_i) state_q <= PlaceBand;
      default: ;
    endcase

    if (flush_i) begin
      state_q <= AskJob;
      {fetch_o, reading_q, bad_job_o, image_bound_q, other_image_o, loaded_colours_q} <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (line_valid_i && state_q == ReadJob) job_o <= line_i;
    if (line_valid_i && state_q == ReadPass) begin
      for (int n = 0; n < PassLines; n++) if (part_q == 2'(n)) pass_o[256*n+:256] <= line_i;
    end
  end

  function automatic piece_t piece_of_state();
    piece_t piece = '0;
    piece.blend  = BLEND_COPY;
    piece.y      = band_top_o;
    piece.last_x = band_address_t'(position_t'(band_pitch_o - 1'b1));
    piece.last_y = position_t'(band_end_q) + ~band_top_o;
    unique case (state_q)
      Clear: begin
        piece.op     = OpSolid;
        piece.last_x = band_address_t'(BandPixels - 1);
        piece.last_y = '0;
      end
      Load: begin
        piece.op      = OpArgb;
        piece.v.start = 12'(band_top_o);
        piece.pitch   = job_o.pitch;
        piece.tint    = '1;
      end
      Fill: begin
        piece.op     = OpSolid;
        piece.blend  = pass_o.flags.blend;
        piece.x      = window_o.x.first;
        piece.y      = window_o.y.first;
        piece.last_x = band_address_t'(position_t'(window_o.x.last - window_o.x.first));
        piece.last_y = window_o.y.last - window_o.y.first;
        piece.tint   = pass_o.tint;
      end
      Store: piece.op = OpStore;
      default: begin
        piece.op     = OpMark;
        piece.last_x = '0;
        piece.last_y = '0;
      end
    endcase
    return piece;
  endfunction

  always_ff @(posedge clk_i) begin
    valid_o <= room_i && state_q inside {Clear, Load, Fill, Store, Mark};
    if (state_q != RunFront) piece_o <= piece_of_state();
  end
endmodule
