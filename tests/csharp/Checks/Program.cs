// Runs one check by name: `Checks PYTHON MOCK NAME [ARGUMENT...]`. A check fails by throwing.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Folkways;

static partial class Checks
{
    static string python = "", mock = "";
    static string[] arguments = Array.Empty<string>();
    static readonly List<FolkwaysClient> clients = new();

    static void Main(string[] args)
    {
        (python, mock, arguments) = (args[0], args[1], args[3..]);
        var check = (Task)typeof(Checks).GetMethod(args[2])!.Invoke(null, null)!;
        for (; !check.IsCompleted; Thread.Sleep(1))
            clients.ToList().ForEach(client => client.Pump());
        check.GetAwaiter().GetResult();
    }

    static FolkwaysClient Pumped(FolkwaysClient client)
    {
        clients.Add(client);
        return client;
    }

    static FolkwaysClient Start(string program, string line, string? root = null) =>
        Pumped(FolkwaysClient.Start(new() { Program = program, Arguments = line, Root = root }));

    static FolkwaysClient Server(string? root = null) =>
        Start(python, "-c \"from folkways.tools.cli import main; main()\" serve", root);

    static FolkwaysClient Mock(string behaviour) => Start(python, $"\"{mock}\" {behaviour}");

    static void Equal<T>(T expected, T actual)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
            throw new Exception($"expected <{expected}>, and got <{actual}>");
    }

    static void Has(string text, params string[] parts)
    {
        foreach (string part in parts)
            if (!text.Contains(part, StringComparison.Ordinal)) throw new Exception($"no <{part}> in <{text}>");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static async Task<FolkwaysException> Fails(Task task, ErrorCode code, params string[] parts)
    {
        try { await task; }
        catch (FolkwaysException error)
        {
            Has($"{error.Code}: {error.Message}", parts.Prepend($"{code}: ").ToArray());
            return error;
        }
        throw new Exception("the call did not fail");
    }

    static void Until(Func<bool> condition)
    {
        while (!condition()) Thread.Sleep(5);
    }
}
