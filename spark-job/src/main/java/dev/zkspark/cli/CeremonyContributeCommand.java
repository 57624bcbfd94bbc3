package dev.zkspark.cli;

import dev.zkspark.api.Ceremonies;
import dev.zkspark.api.CeremonyResult;
import dev.zkspark.api.ContributeOptions;
import dev.zkspark.api.Contribution;
import dev.zkspark.api.Output;
import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.Beacon;
import dev.zkspark.job.ceremony.Chain;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "contribute",
    description = "Adds a fresh secret, or a beacon, to a ceremony or key.")
final class CeremonyContributeCommand extends CurveCommand {
  private enum Kind {
    PTAU,
    ZKEY
  }

  @Parameters(index = "0", paramLabel = "ptau|zkey", description = "The kind of file.")
  private Kind kind;

  @Parameters(index = "1", paramLabel = "PATH", description = "The file, which stays as it is.")
  private String input;

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The new file.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Option(names = "--name", paramLabel = "TEXT", description = "A name for the contribution.")
  private String name = "";

  @Option(
      names = "--beacon",
      paramLabel = "HEX",
      description = "Derive the contribution from this public value, of up to 255 bytes.")
  private @Nullable String beacon;

  @Option(
      names = "--iterations-exp",
      paramLabel = "E",
      description = "Hash the beacon 2^E times. At least 10.")
  private @Nullable Integer iterationsExp;

  @Mixin private BeaconLimitOption slowest;

  @Override
  Job prepare() {
    require(!input.isEmpty() && !out.isEmpty(), "PATH and --out may not be empty");
    Output output = overwrite.at(out);
    ContributeOptions options = options();
    return () -> {
      Ceremonies ceremonies = zkSpark().ceremonies();
      CeremonyResult result =
          kind == Kind.PTAU
              ? ceremonies.contributePtau(input, output, options)
              : ceremonies.contributeZkey(input, output, options);
      List<Contribution> all = result.contributions();
      Report report = new Report().with("out", out).with("power", result.power());
      CeremonyCommand.fieldsOf(all.size(), all.get(all.size() - 1)).forEach(report::with);
      return report.count(result.stats());
    };
  }

  /** Refuses what the job would, before a cluster is asked for executors. */
  private ContributeOptions options() {
    require(
        (beacon == null) == (iterationsExp == null), "--beacon and --iterations-exp go together");
    ContributeOptions options =
        ContributeOptions.defaults().withName(name).withMaxIterationsExp(slowest.limit);
    if (beacon == null || iterationsExp == null) {
      SparkConf conf = new SparkConf();
      Chain.admit(null, slowest.limit, !conf.contains("spark.master") || Cluster.isLocal(conf));
      return options;
    }
    String digits = beacon.replaceFirst("^0[xX]", "");
    require(
        digits.length() % 2 == 0 && digits.matches("\\p{XDigit}+"),
        "--beacon takes bytes in hexadecimal, two digits each");
    byte[] value = HexFormat.of().parseHex(digits);
    Chain.admit(Beacon.of(value, iterationsExp), slowest.limit, false);
    return options.withBeacon(value, iterationsExp);
  }

  @Override
  List<String> paths() {
    return List.of(input, out);
  }
}
