package dev.anole.eclipse.monitor.timeline;

import dev.anole.client.report.Chart.Activity;
import dev.anole.client.report.Chart.Moment;
import org.eclipse.swt.graphics.Color;
import org.eclipse.ui.forms.FormColors;

/** The timeline's colours, which go with the theme's background and text. */
record Palette(Color background, Color text) {
  private boolean isDark() {
    return background.getRGB().getHSB()[2] < 0.5;
  }

  Color soft() {
    return mix(text, isDark() ? 85 : 65);
  }

  Color rule() {
    return mix(text, 12);
  }

  Color idle() {
    return mix(text, 22);
  }

  Color onColour() {
    return pick(0xffffff, 0x0d1117);
  }

  /** Of a period, across all lanes. */
  Color band(Activity activity) {
    return mix(of(activity), 35);
  }

  Color of(Activity activity) {
    return switch (activity) {
      case RANKS -> pick(0x2563c9, 0x6ea5f7);
      case SPAWNED -> pick(0x0b7a62, 0x4cc9a8);
      case HOOK, SCRIPT -> pick(0x7048b8, 0xb79bf0);
      case RECOVERY -> pick(0xf59e0b, 0xf0b04c);
      case SUSPENSION, UNRECORDED -> soft();
    };
  }

  Color of(Moment moment) {
    return switch (moment) {
      case WORKER_LOST, RANK_LOST -> pick(0xc62828, 0xff7b72);
      case RECOVERED -> pick(0x1c7c3c, 0x5fd080);
      case WARNING -> pick(0xa05a00, 0xf0b04c);
      case NEWS -> soft();
    };
  }

  private Color pick(int light, int dark) {
    int rgb = isDark() ? dark : light;
    return new Color(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
  }

  private Color mix(Color colour, int percent) {
    return new Color(FormColors.blend(colour.getRGB(), background.getRGB(), percent));
  }
}
