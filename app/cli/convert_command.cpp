#include "app/cli/command.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/formats/model_formats.h"
#include "core/io/files.h"
#include "core/model/input_error.h"

#include <QFileInfo>

namespace pathfront::cli {
namespace {

std::vector<std::string> modelFormatNames(bool onlyWritable) {
    std::vector<std::string> names;
    for (const ModelFormat& format : modelFormats()) {
        if (onlyWritable ? format.isWritable() : format.isReadable()) {
            names.push_back(format.name);
        }
    }
    return names;
}

Option modelFormatOption(std::string name, std::string help, const ModelFormat*& field, bool onlyWritable) {
    const std::vector<std::string> names = modelFormatNames(onlyWritable);
    return {std::move(name), "FORMAT", std::move(help) + ": " + choicesText(names),
            [&field, names](const std::string& text) {
                checkChoice(text, names);
                field = formatNamed(text);
            }};
}

class ConvertCommand : public Command {
public:
    Usage usage() override {
        return {"convert",
                "Write a model in another format",
                "models/vending.efsm vending.scxml",
                {{"FILES", "",
                  "IN OUT: the model to read, then the file to write. IN may be several GraphWalker files, or a folder "
                  "of them",
                  [this](const std::string& text) { files_ << QString::fromStdString(text); }, Option::Count::Any},
                 modelFormatOption("--from", "The format of IN, if not that of its extension or content", from_, false),
                 modelFormatOption("--to", "The format of OUT, if not that of its extension", to_, true)}};
    }

    ExitStatus run() override {
        if (files_.size() < 2) {
            throw InputError("IN and OUT are required: the model to read, and the file to write");
        }
        const QString out = files_.takeLast();
        const std::string outName = out.toStdString();
        const ModelFormat* format = to_ != nullptr ? to_ : formatOfExtension(out);
        if (format == nullptr || !format->isWritable()) {
            throw InputError("the extension of '" + outName +
                             "' is not that of a format that can be written; --to can " +
                             "name one: " + choicesText(modelFormatNames(true)));
        }
        if (std::ranges::any_of(modelFilesIn(files_), [&](const QString& in) { return isSameFile(in, out); })) {
            throw InputError("cannot write '" + outName + "': it is the model itself");
        }
        // `convert *.json`, with OUT forgotten, must not cost the last model.
        if (files_.size() > 1 && to_ == nullptr && format->name == "graphwalker" && QFileInfo::exists(out)) {
            throw InputError("'" + outName + "' may be one of the models to join; to replace it, add --to graphwalker");
        }
        const ModelFile file(files_, ModelFile::Report::Full, from_);
        if (format->isNative()) {
            writeFile(out, file.syntax().text());
            return ExitStatus::Done;
        }
        if (file.reportErrors()) {
            return ExitStatus::AnswerIsNo;
        }
        const WrittenModel written = format->write(file.syntax(), file.machine()->model());
        writeFile(out, written.text);
        for (const Remark& remark : written.remarks) {
            printMessage(outName + ": note: " + remark.message);
        }
        return ExitStatus::Done;
    }

private:
    QStringList files_;
    const ModelFormat* from_ = nullptr;
    const ModelFormat* to_ = nullptr;
};

} // namespace

std::unique_ptr<Command> makeConvertCommand() {
    return std::make_unique<ConvertCommand>();
}

} // namespace pathfront::cli
