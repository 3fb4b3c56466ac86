#nullable enable
using System;
using System.Collections.Concurrent;
using System.Diagnostics;

namespace Folkways.Wire
{
    /// <summary>What waits for the game's thread, in order. Any thread may add to it.</summary>
    internal sealed class Inbox
    {
        const int MostWaiting = 4096;

        readonly ConcurrentQueue<Delivery> waiting = new ConcurrentQueue<Delivery>();

        public bool IsFull => waiting.Count >= MostWaiting;

        public void Add(Action step) => Add(1, _ => step());

        /// <summary>Steps that may be spread over several frames.</summary>
        public void Add(int count, Action<int> step)
        {
            if (count > 0) waiting.Enqueue(new Delivery(count, step, null));
        }

        public void Add(Call call, Exception? error) =>
            waiting.Enqueue(new Delivery(1, _ => call.Settle(error), call));

        public int Pump(double budgetMs)
        {
            double end = Stopwatch.GetTimestamp() + budgetMs * Stopwatch.Frequency / 1000;
            int delivered = 0;
            while ((delivered == 0 || Stopwatch.GetTimestamp() < end) && waiting.TryPeek(out var next))
            {
                // A step is counted before it runs, so one that throws or pumps is not run again.
                int index = next.Begun++;
                if (next.Begun == next.Count) waiting.TryDequeue(out _);
                delivered++;
                next.Step(index);
            }
            return delivered;
        }

        /// <summary>Drops the news, and cancels the calls.</summary>
        public void Cancel()
        {
            while (waiting.TryDequeue(out var next)) next.Call?.Settle(new OperationCanceledException());
        }

        sealed class Delivery
        {
            public readonly int Count;
            public readonly Action<int> Step;
            public readonly Call? Call;
            public int Begun;

            public Delivery(int count, Action<int> step, Call? call) => (Count, Step, Call) = (count, step, call);
        }
    }
}
