// The measurements behind benchmarks/csharp.py. Arguments: Python's path, people, calls, days.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Folkways;

const string Serve = "-c \"from folkways.tools.cli import main; main()\" serve";
const string Goal = "role(P, R)";
var (people, calls, days) = (int.Parse(args[1]), int.Parse(args[2]), int.Parse(args[3]));

FolkwaysClient client = null!;
double starting = Milliseconds(() => client = FolkwaysClient.Start(new() { Program = args[0], Arguments = Serve }));
var world = Await(client.GenerateAsync("village", people, seed: 1));
_ = world.AdvanceAsync(2);
_ = world.WarmUpAsync();
var someone = Await(world.PeopleAsync())[1];

// The peer is the same query over a bare pipe: a ready-made line out, a line back, and no parsing.
using var bare = Process.Start(
    new ProcessStartInfo(args[0], Serve) { RedirectStandardInput = true, RedirectStandardOutput = true })!;
Ask("generate", $"\"setting\":\"village\",\"people\":{people},\"seed\":1");
string query = $"\"world\":\"w1\",\"goal\":\"{Goal}\",\"given\":{{\"P\":{{\"person\":{someone.Id}}}}}";
var (typed, plain) = (new List<double>(), new List<double>());
for (int i = 0; i < calls; i++)
{
    typed.Add(Milliseconds(() => Await(world.QueryAsync(Goal, new Row { ["P"] = someone }))));
    plain.Add(Milliseconds(() => Ask("query", query)));
}
bare.StandardInput.Close();

// Each frame makes a query and pumps, while whole days run one after another with all of their news.
int heard = 0;
world.OnEvent += _ => heard++;
world.OnReaction += _ => heard++;
world.OnTrade += _ => heard++;
world.OnTavern += _ => heard++;
world.OnEntry += _ => heard++;
var playing = Frames(Play(), () => world.QueryAsync(Goal, new Row { ["P"] = someone }));
var saving = Frames(SaveAndLoad(), () => { });
double disposing = Milliseconds(client.Dispose);
bare.WaitForExit();

Console.WriteLine("| Milliseconds | Count | Median | 99th percentile | Longest |\n| --- | ---: | ---: | ---: | ---: |");
Show("A small query's round trip, on a bare pipe", plain);
Show(FormattableString.Invariant($"The same through the client: {Rank(typed, 0.5) / Rank(plain, 0.5):0.00} times"), typed);
Show($"The game's thread in a frame, with {heard / days} pieces of news a day", playing);
Show("The game's thread in a frame, saving to bytes and loading them", saving);
Show("`Start`", new List<double> { starting });
Show("`Dispose`", new List<double> { disposing });

async Task Play()
{
    for (int i = 0; i < days; i++) await world.TickAsync();
}

async Task SaveAndLoad() => await client.LoadWorldAsync(data: await world.DumpsAsync());

List<double> Frames(Task until, Action update)
{
    var spent = new List<double>();
    for (; !until.IsCompleted; Thread.Sleep(16))
        spent.Add(Milliseconds(() =>
        {
            update();
            client.Pump();
        }));
    until.GetAwaiter().GetResult();
    return spent;
}

T Await<T>(Task<T> task)
{
    for (long began = Stopwatch.GetTimestamp(); !task.IsCompleted; client.Pump())
        Thread.Sleep(Stopwatch.GetElapsedTime(began).TotalMilliseconds > 20 ? 5 : 0);
    return task.Result;
}

void Ask(string method, string parameters)
{
    bare.StandardInput.WriteLine($"{{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"{method}\",\"params\":{{{parameters}}}}}");
    string? reply = bare.StandardOutput.ReadLine();
    if (reply?.Contains("\"result\"") != true) throw new InvalidOperationException(reply);
}

static double Milliseconds(Action work)
{
    long began = Stopwatch.GetTimestamp();
    work();
    return Stopwatch.GetElapsedTime(began).TotalMilliseconds;
}

static double Rank(List<double> times, double share) => times.Order().ElementAt((int)((times.Count - 1) * share));

static void Show(string name, List<double> times) => Console.WriteLine(FormattableString.Invariant(
    $"| {name} | {times.Count} | {Rank(times, 0.5):0.000} | {Rank(times, 0.99):0.000} | {times.Max():0.000} |"));
