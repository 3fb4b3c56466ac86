using System;
using System.Linq;
using System.Threading.Tasks;
using Folkways;

/// <summary>The game. Everything here runs on the thread that pumps, so it needs no locks.</summary>
sealed class Visit
{
    const string SaveFile = "visit.folk";
    const string Keys = "n next person, g gift, i insult, a assault, p ponder an assault, "
        + "o their opinion, b buy food, d sleep, s save, l load, q quit";

    readonly FolkwaysClient client;
    World world = null!;
    Watch grudges = null!;
    Person neighbour = null!;
    int met, trades;

    public Visit(FolkwaysClient client) => this.client = client;

    public bool IsOver { get; private set; }

    Person Me => world.Player;

    public async Task Arrive()
    {
        Console.WriteLine("Walking to the village...");
        await Enter(await client.GenerateAsync("village", people: 120, seed: 1));
        Console.WriteLine(Keys);
        await Meet();
    }

    public async Task Press(char key)
    {
        try
        {
            await (key switch
            {
                'n' => Meet(),
                'g' => Act("gift", new Row { ["amount"] = 5 }),
                'i' => Act("insult"),
                'a' => Act("assault"),
                'p' => Ponder(),
                'o' => Listen(),
                'b' => BuyFood(),
                'd' => Sleep(),
                's' => Save(),
                'l' => Load(),
                'q' => Leave(),
                _ => Task.CompletedTask,
            });
        }
        catch (FolkwaysException error) when (error.Code != ErrorCode.Disconnected)
        {
            Console.WriteLine(error.Reason ?? error.Message);
        }
    }

    async Task Enter(World opened)
    {
        world = opened;
        world.OnTrade += _ => trades++;
        world.OnEntry += entry => Console.WriteLine($"  News: {entry.Text}");
        grudges = await world.WatchAsync("resents(Who, Me)", new Row { ["Me"] = Me });
        await world.WarmUpAsync();
    }

    async Task Meet()
    {
        var farmers = await world.QueryAsync("role(P, farmer)");
        neighbour = farmers[met++ % farmers.Count]["P"].AsPerson();
        Console.WriteLine($"You meet {neighbour}, a farmer.");
    }

    async Task Act(string action, Row? details = null)
    {
        var outcome = await world.ActAsync(action, Me, neighbour, details);
        foreach (var reaction in outcome.Reactions.Take(3))
            Console.WriteLine($"  {reaction.Who} ({reaction.Delta:+0;-0}): {reaction.Reason}");
        await ShowGrudges();
    }

    async Task Ponder()
    {
        var enemies = await world.SupposingAsync(() =>
        {
            world.ActAsync("assault", Me, neighbour);
            return world.QueryAsync("resents(Who, Me)", new Row { ["Me"] = Me });
        });
        Console.WriteLine($"If you attacked {neighbour}, {enemies.Count} would resent you.");
    }

    async Task Listen() => Console.WriteLine((await world.OpinionAsync(neighbour, Me)).Text);

    async Task BuyFood()
    {
        var shop = (await world.ShopsAsync()).First(each => each.Goods.Contains("food"));
        double paid = await world.Shop.SellAsync(shop.Keeper, "food");
        Console.WriteLine($"{shop.Keeper} sells you food for {paid:0.00}.");
    }

    async Task Sleep()
    {
        // A budget lets the game's other calls in between the slices of a day.
        Day day;
        do day = await world.TickAsync(budgetMs: 8);
        while (!day.Done);
        Console.WriteLine($"Day {day.Number} ends, after {trades} trades.");
        trades = 0;
        await ShowGrudges();
    }

    async Task ShowGrudges()
    {
        var changes = await grudges.ChangesAsync();
        foreach (var row in changes.Added) Console.WriteLine($"  {row["Who"]} now resents you.");
        foreach (var row in changes.Removed) Console.WriteLine($"  {row["Who"]} no longer resents you.");
    }

    async Task Save()
    {
        await world.SaveAsync(SaveFile);
        Console.WriteLine("Saved.");
    }

    async Task Load()
    {
        var loaded = await client.LoadWorldAsync(SaveFile);
        await world.CloseAsync();
        await Enter(loaded);
        Console.WriteLine("Loaded.");
    }

    async Task Leave()
    {
        await client.StopAsync();
        IsOver = true;
    }
}
