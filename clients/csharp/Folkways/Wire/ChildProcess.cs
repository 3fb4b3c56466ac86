#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Threading;

namespace Folkways.Wire
{
    /// <summary>
    /// A server on stdio. It exits when its stdin closes, which the system does for a game that is killed.
    /// </summary>
    internal sealed class ChildProcess : ITransport
    {
        const int LogLength = 8000, LastWordsMs = 2000;

        readonly string program, arguments;
        readonly string? root, cache;
        readonly Dictionary<string, string> environment;
        readonly object starting = new object();
        Process? process;
        Stream? output;
        Thread? logger;
        bool closed;
        volatile string log = "";

        public ChildProcess(ServerOptions options)
        {
            (program, arguments, root, cache) = (options.Program, options.Arguments, options.Root, options.CacheFolder);
            environment = new Dictionary<string, string>(options.Environment);
        }

        public string Log => log;

        public (Stream Input, Stream Output) Open()
        {
            if (root != null && !Directory.Exists(root))
                throw new IOException($"the server's root, `{root}`, is not a folder; create it first");
            lock (starting)
            {
                if (closed) throw new IOException("the server was stopped");
                try
                {
                    process = Process.Start(StartInfo()) ?? throw new IOException("no process was made");
                }
                catch (Exception error)
                {
                    throw new IOException(
                        $"could not start the server `{program}`; set ServerOptions.Program to the path of "
                        + $"`folkways` or of a frozen server, which must be executable. {error.Message}",
                        error);
                }
                var errors = process.StandardError.BaseStream;
                logger = Background.Run("Folkways log", () => KeepLog(errors));
                return (process.StandardOutput.BaseStream, output = process.StandardInput.BaseStream);
            }
        }

        public void EndOutput() => output?.Dispose();

        public string WhyEnded()
        {
            try
            {
                bool exited = process!.WaitForExit(LastWordsMs);
                logger!.Join(exited ? LastWordsMs : 0);
                string how = exited ? $"exited with code {(Value)process.ExitCode}" : "stopped talking";
                return $"the server `{program}` {how}" + (log.Length > 0 ? $". It last wrote:\n{log.Trim()}" : "");
            }
            catch (SystemException)
            {
                return "the server was stopped"; // Close has given up the process.
            }
        }

        public void Close(int waitMs)
        {
            lock (starting) closed = true;
            if (process is null) return;
            Try(() =>
            {
                if (!process.WaitForExit(waitMs)) process.Kill();
            });
            // A launcher or a one-file build runs the server as a child, which only this stops.
            Try(EndOutput);
            Try(() => process.WaitForExit(LastWordsMs));
            Try(process.Dispose);
        }

        ProcessStartInfo StartInfo()
        {
            // The server's working folder is its root, so a relative path must not start from there.
            string file = Path.GetFileName(program) == program ? program : Path.GetFullPath(program);
            if (Path.IsPathRooted(file) && !File.Exists(file) && File.Exists(file + ".exe")) file += ".exe";
            var info = new ProcessStartInfo(file, arguments)
            {
                WorkingDirectory = Path.GetFullPath(root ?? "."),
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            info.Environment["PYTHONIOENCODING"] = "utf-8";
            if (cache != null) info.Environment["FOLKWAYS_CACHE_DIR"] = Path.GetFullPath(cache);
            foreach (var each in environment) info.Environment[each.Key] = each.Value;
            return info;
        }

        /// <summary>A server whose stderr is not read stalls once the pipe is full.</summary>
        void KeepLog(Stream errors) => Try(() =>
        {
            var (decoder, bytes, letters) = (Encoding.UTF8.GetDecoder(), new byte[4096], new char[4100]);
            using var stream = errors;
            for (int count; (count = stream.Read(bytes, 0, bytes.Length)) > 0;)
            {
                string all = log + new string(letters, 0, decoder.GetChars(bytes, 0, count, letters, 0));
                log = all.Substring(Math.Max(all.Length - LogLength, 0));
            }
        });

        static void Try(Action step)
        {
            try
            {
                step();
            }
            catch (SystemException)
            {
                // The process or its pipe has gone already.
            }
        }
    }
}
