package dev.zkspark.cli;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.zkspark.api.Contribution;
import dev.zkspark.formats.Label;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "ceremony",
    description = "Starts, contributes to or verifies a setup ceremony.",
    subcommands = {
      CeremonyNewCommand.class,
      CeremonyContributeCommand.class,
      CeremonyVerifyCommand.class
    })
final class CeremonyCommand {

  /** A contribution's fields. Its name is from a stranger, so it is escaped down to plain ASCII. */
  static Map<String, Object> fieldsOf(int number, Contribution contribution) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("number", number);
    fields.put("name", new RawValue(Label.quoted(contribution.name())));
    fields.put("hash", contribution.hash());
    contribution.beacon().ifPresent(beacon -> fields.put("beacon", beacon));
    contribution.iterationsExp().ifPresent(exponent -> fields.put("iterations_exp", exponent));
    return fields;
  }
}
