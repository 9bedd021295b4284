#include "app/cli/chosen_tests.h"
#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/formats/tests/export_folder.h"
#include "core/helper/helper_program.h"
#include "core/model/input_error.h"

#include <QFileInfo>
#include <QProcess>

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

std::string drawnByHelper(std::string_view model) {
    QProcess helper;
    helper.start(helperProgramPath("pathfront-picture"), QStringList());
    if (helper.waitForStarted()) {
        helper.write(model.data(), std::ssize(model));
        helper.closeWriteChannel();
    }
    if (!helper.waitForFinished(-1) || helper.exitStatus() != QProcess::NormalExit || helper.exitCode() != 0) {
        const QString cause = QString::fromUtf8(helper.readAllStandardError()).trimmed();
        throw InputError(fmt::format("'{}' could not draw the diagram: {}", helper.program().toStdString(),
                                     (cause.isEmpty() ? helper.errorString() : cause).toStdString()));
    }
    return helper.readAllStandardOutput().toStdString();
}

class ExportCommand : public ModelCommand {
public:
    Usage usage() override {
        std::vector<std::string> formats;
        for (const ExportFormat& format : exportFormats()) {
            formats.emplace_back(format.name);
        }
        const auto readFormat = [this, formats](const std::string& name) {
            checkChoice(name, formats);
            format_ = exportFormatNamed(name);
        };
        return {"export",
                "Write tests as code or documents",
                "models/vending.efsm tests.json --format pytest -o tests/",
                {modelArgument(modelPath_),
                 tests_.fileArgument(),
                 {"--format", choicesText(formats), "What to write", readFormat, Option::Count::Once},
                 tests_.testOption(),
                 {"-o,--output", "PATH", "Write to this file or folder, and beside it the adapter that code needs",
                  [this](const std::string& path) { output_ = QString::fromStdString(path); }}}};
    }

    ExitStatus run() override {
        if (output_.isEmpty()) {
            throw InputError("-o: the file's name is empty");
        }
        return ModelCommand::run();
    }

    ExitStatus runOn(const ModelFile& file) override {
        const QStringList sources{QString::fromStdString(modelPath_), QString::fromStdString(tests_.path())};
        const QFileInfo output(output_);
        const bool isFolder = output.isDir() || (!output.exists() && output.suffix().isEmpty());
        const ExportRequest request{.machine = file.machine(),
                                    .suite = tests_.load(),
                                    .modelName = QFileInfo(sources[0]).completeBaseName().toStdString(),
                                    .fileName = isFolder || output_ == u"-" ? "" : output.fileName().toStdString(),
                                    .diagram = [&file] { return drawnByHelper(file.syntax().text()); },
                                    .modelPath = sources[0]};
        const QString folder = output_ == u"-" ? QString() : isFolder ? output_ : output.path();
        const Export made = makeExport(*format_, request, folder);
        if (made.files.empty()) {
            printMessage("Nothing was written.");
        } else if (folder.isEmpty()) {
            print(made.files);
        } else {
            report(saveExport(folder, request, made.files, sources));
        }
        for (const std::string& warning : made.warnings) {
            printMessage(fmt::format("{}: warning: {}", tests_.path(), warning));
        }
        return made.isUsable ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    static void print(const ExportedFiles& files) {
        // CSV's carriage returns would be shown as escapes.
        std::string text = files.front().text;
        std::erase(text, '\r');
        printLines(text);
        if (files.size() > 1) {
            printMessage(std::ranges::any_of(files, &ExportedFile::isAdapter)
                             ? "These tests need their adapter and driver; -o FOLDER writes those too."
                             : "This is the first test; -o FOLDER writes a file for each.");
        }
    }

    static void report(const SavedExport& saved) {
        printMessage("Wrote " + saved.written.join(", ").toStdString());
        if (!saved.removed.isEmpty()) {
            printMessage("Removed what an earlier export wrote: " + saved.removed.join(", ").toStdString());
        }
        if (!saved.adapter.isEmpty()) {
            printMessage((saved.adapterIsNew ? "Now connect your system by filling in " : "Kept your adapter ") +
                         saved.adapter.toStdString());
        }
    }

    ChosenTests tests_;
    const ExportFormat* format_ = nullptr;
    QString output_ = "-";
};

} // namespace

std::unique_ptr<Command> makeExportCommand() {
    return std::make_unique<ExportCommand>();
}

} // namespace pathfront::cli
