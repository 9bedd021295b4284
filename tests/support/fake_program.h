#pragma once

#include <QFile>
#include <QTemporaryDir>

#include <stdexcept>

namespace pathfront::testing {

/// A shell script that stands in for a program, for as long as this object lives.
class FakeProgram {
public:
    explicit FakeProgram(const QByteArray& commands) {
        QFile file(path());
        if (!file.open(QIODevice::WriteOnly) || file.write("#!/bin/sh\n" + commands + '\n') < 0 ||
            !file.setPermissions(QFile::ReadOwner | QFile::ExeOwner)) {
            throw std::runtime_error("cannot write " + path().toStdString());
        }
    }

    QString path() const { return folder_.filePath(QStringLiteral("fake")); }

private:
    QTemporaryDir folder_;
};

} // namespace pathfront::testing
