// Checks against the real server.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using Folkways;

static partial class Checks
{
    static async Task<World> Street(FolkwaysClient client)
    {
        var people = new[] { new Person("ann", "Ann"), new Person("bob", "Bob"), new Person(7, "Işık") };
        var street = await client.CreateSocietyAsync(seed: 3, people: people);
        await street.LinkAsync("ann", "bob", "sibling");
        return street;
    }

    public static async Task ValuesComeBackTheSameInTurkey()
    {
        var turkish = new CultureInfo("tr-TR") { NumberFormat = { NegativeSign = "\u2212" } };
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = turkish;
        Equal("İ \u22121,5", $"{"i".ToUpper()} {-1.5}");
        var street = await Street(Server());
        var random = new Random(1);
        var values = new List<Value>
        {
            true, 0, -12, 3.0, -1.5, 0.1, 1e21, 5e-324, double.MaxValue, double.NegativeInfinity, long.MinValue,
            Value.Integer(-BigInteger.Pow(10, 30)), "", "Iıİi é \U0001F600 \"\\/\n\r\t\0\u2028", new Person("ann"),
            Value.Tuple(), Value.Tuple(1, Value.Tuple("x", 2.5)),
        };
        for (int i = 0; i < 200; i++)
        {
            values.Add((random.NextDouble() - 0.5) * Math.Pow(10, random.Next(-300, 300)));
            values.Add(new string(Enumerable.Range(0, i % 70).Select(_ => (char)random.Next(i * 2)).ToArray()));
        }
        var asked = values.Select(each => street.QueryAsync("Y = X", new Row { ["X"] = each })).ToList();
        foreach (var (sent, task) in values.Zip(asked, ValueTuple.Create))
        {
            Value back = (await task).Single()["Y"];
            Equal((sent, sent.Kind, sent.GetHashCode()), (back, back.Kind, back.GetHashCode()));
        }
        Equal("(-1.5, -2)", Value.Tuple(-1.5, -2).ToString());
        await Fails(street.QueryAsync("Y = X", new Row { ["X"] = "\ud800" }), ErrorCode.Parse);
    }

    public static Task ValuesCompareAsInTheRules()
    {
        Value three = 3, ann = new Person("ann", "Ann");
        Equal(true, three == 3.0 && three != 3.5 && three != "3" && (Value)1 != true);
        Equal(true, (Value)((1L << 53) + 1) != (double)(1L << 53));
        Equal(true, ann == new Person("ann") && ann != new Person("bob") && new Person(3) != new Person("3"));
        Equal(2, new HashSet<Value> { 3, 3.0, Value.Integer(3), Value.Tuple(3), Value.Tuple(3.0) }.Count);
        Equal(1, new HashSet<Row> { new() { ["A"] = 1, ["B"] = ann }, new() { ["B"] = ann, ["A"] = 1.0 } }.Count);
        Equal((3, 3.0), (((Value)3.0).AsInt(), three.AsDouble()));
        Has(Throws<InvalidCastException>(() => ((Value)3.5).AsLong()).Message, "`3.5` is not a whole number");
        Has(Throws<KeyNotFoundException>(() => _ = new Row { ["Who"] = ann }["who"]).Message, "`who`", "Who = Ann");
        Throws<ArgumentException>(() => Enumerable.Range(0, 33).Aggregate(three, (inner, _) => Value.Tuple(inner)));
        return Task.CompletedTask;
    }

    public static async Task AResultPrintsAsItsText()
    {
        var street = await Street(Server());
        await street.ActAsync("insult", 7, "bob");
        Has($"{await street.OpinionAsync("bob", 7)}", "Işık insulted them");
        Has($"{await street.WhyNotAsync("person(zed)")}", "does not hold");
    }

    public static async Task ErrorsCarryTheirPlace()
    {
        string root = Directory.CreateDirectory("mes jeux vidéo").FullName;
        File.WriteAllText(Path.Combine(root, "bad.dl"), "#include <core>.\n\nwary(X) :- knos(X, _).\n");
        var client = Server(root);
        var error = await Fails(client.CreateSocietyAsync(new[] { "bad.dl" }), ErrorCode.Rule, "knos");
        Equal<(string?, int?, int?)>(("bad.dl", 3, 12), (error.File, error.Line, error.Column));
        Has(error.Problems[0].Hint, "knows");
        var street = await Street(client);
        await Fails(street.SaveAsync("../outside.folk"), ErrorCode.Path);
        await Fails(client.LoadSocietyAsync(data: new byte[25_000_000]), ErrorCode.Limit);
        await street.ReloadAsync(texts: new[] { new RuleText("more.dl", "odd(1).") });
        Equal<Value>(1, (await street.QueryAsync("odd(N)")).Single()["N"]);
        await street.CloseAsync();
        await Fails(street.StatusAsync(), ErrorCode.Handle);
    }

    public static async Task HandlesWork()
    {
        var client = Server();
        var street = await Street(client);
        var given = new Row { ["Me"] = new Person(7) };
        var watch = await street.WatchAsync("valence(Who, Me, V), V < 0", given);
        var prepared = await street.PrepareAsync("valence(Who, Me, V), V < 0", given.Keys);
        var mark = await street.CheckpointAsync();
        var supposed = await street.SupposingAsync(() =>
        {
            street.ActAsync("assault", 7, "bob");
            return prepared.RunAsync(given);
        });
        Equal("Ann Bob", string.Join(" ", supposed.Select(row => row["Who"].AsPerson().Name).OrderBy(name => name)));
        Throws<ArgumentException>(() => street.SupposingAsync(async () => await street.ActAsync("kill", 7, "bob")));
        await Fails(street.SupposingAsync(() => street.QueryAsync("nonsense(")), ErrorCode.Rule);
        Equal(0, (await watch.RowsAsync()).Count);

        var outcome = await street.ActAsync("assault", 7, "bob");
        Equal("Işık", outcome.Effects.OfType<Effect.Record>().Single().Event.Actor!.Name);
        Equal(true, supposed.ToHashSet().SetEquals((await watch.ChangesAsync()).Added));
        var twin = await client.LoadSocietyAsync(data: await street.DumpsAsync());
        await mark.RollbackAsync();
        Equal(true, supposed.ToHashSet().SetEquals((await watch.ChangesAsync()).Removed));
        Equal(true, (await twin.WhyAsync("valence(bob, Me, V), V < 0", given)).Holds);
        Equal(street, await client.AttachAsync(street.Handle));
        await watch.CloseAsync();
        await Fails(watch.RowsAsync(), ErrorCode.Handle);
    }

    public static async Task ArgumentsAreTakenAsTheyWereAtTheCall()
    {
        var street = await Street(Server());
        var (given, asked) = (new Row(), new List<Task<IReadOnlyList<Row>>>());
        for (int i = 0; i < 6000; i++)
        {
            given["X"] = i;
            asked.Add(street.QueryAsync("Y = X", given));
        }
        for (int i = 0; i < asked.Count; i++) Equal(i, (await asked[i])[0]["Y"].AsInt());
    }

    public static async Task NewsAndResultsArriveInOrderOnTheGamesThread()
    {
        var (game, seen) = (Thread.CurrentThread, new List<string>());
        void See(string what) => seen.Add(Thread.CurrentThread == game ? what : "on another thread");
        async Task After(Task task, string what) { await task; See(what); }
        void Hear(WorldEvent each) => See(each.Action);

        var client = Server();
        var street = await Street(client);
        street.OnEvent += Hear;
        street.OnDeath += person => See($"{person} died");
        await Task.WhenAll(
            After(street.ActAsync("insult", 7, "bob"), "1"),
            After(Fails(street.QueryAsync("("), ErrorCode.Rule), "2"),
            After(street.ActAsync("kill", 7, "bob"), "3"));
        street.OnEvent -= Hear;
        await After(street.ActAsync("insult", 7, "ann"), "4");
        Equal("insult, 1, 2, kill, Bob died, 3, 4", string.Join(", ", seen));
    }

    public static async Task StopLetsASaveFinish()
    {
        var client = Server();
        client.Lost += error => throw error;
        var street = await Street(client);
        var (saving, stopping, late) = (street.SaveAsync("street.folk"), client.StopAsync(), street.StatusAsync());
        await stopping;
        Equal(true, saving.IsCompletedSuccessfully && File.Exists("street.folk"));
        await Fails(late, ErrorCode.Disconnected, "was stopped");
    }

    public static async Task APortNeedsItsToken()
    {
        var (port, token) = (int.Parse(arguments[0]), arguments[1]);
        await Fails(Pumped(FolkwaysClient.Connect(port, "wrong")).WorldsAsync(), ErrorCode.Unauthorized, "token");
        var (one, other) = (Pumped(FolkwaysClient.Connect(port, token)), Pumped(FolkwaysClient.Connect(port, token)));
        var street = await Street(one);
        var shared = await other.AttachAsync((await other.WorldsAsync()).Single());
        var heard = new List<string>();
        shared.OnEvent += each => heard.Add(each.Action);
        await shared.StatusAsync();
        await street.ActAsync("insult", 7, "bob");
        await one.StopAsync();
        await shared.StatusAsync();
        Equal("insult", heard.Single());
    }

    public static Task APortWithNoServer() =>
        Fails(Pumped(FolkwaysClient.Connect(int.Parse(arguments[0]), "")).Ready, ErrorCode.Disconnected, "could not connect");

    /// <summary>Says when the server is up, and then waits to be killed.</summary>
    public static async Task WaitsToBeKilled()
    {
        await Mock("real").Ready;
        Console.WriteLine("ready");
        await Task.Delay(Timeout.Infinite);
    }
}
