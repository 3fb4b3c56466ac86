#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Folkways.Wire
{
    /// <summary>A request. It is made on the game's thread, read on another, and settled on the game's.</summary>
    internal abstract class Call
    {
        protected Call(string method, IEnumerable<(string, object?)> fields) =>
            (Method, Params) = (method, JsonWriter.Snapshot(fields));

        public string Method { get; }
        public (string, object?)[] Params { get; }
        public long Id { get; set; }

        /// <summary>Decodes the result, and keeps it for <see cref="Settle"/>.</summary>
        public abstract void Read(JsonReader reader);

        /// <summary>Finishes the task, which runs whatever awaits it.</summary>
        public abstract void Settle(Exception? error);
    }

    internal sealed class Call<T> : Call
    {
        // Continuations run inline, which keeps them in order and on the pumping thread.
        readonly TaskCompletionSource<T> source = new TaskCompletionSource<T>();
        readonly Func<JsonReader, T> read;
        T result = default!;
        bool mayFailUnseen;

        public Call(string method, IEnumerable<(string, object?)> fields, Func<JsonReader, T> read)
            : base(method, fields) => this.read = read;

        public Task<T> Task => source.Task;

        /// <summary>Keeps a failure from being reported as an unobserved exception.</summary>
        public void MayFailUnseen() => mayFailUnseen = true;

        public override void Read(JsonReader reader) => result = read(reader);

        public override void Settle(Exception? error)
        {
            if (error is null) source.TrySetResult(result);
            else if (error is OperationCanceledException) source.TrySetCanceled();
            else if (source.TrySetException(error) && mayFailUnseen) _ = Task.Exception;
        }
    }

    /// <summary>Several calls that the server makes and takes back.</summary>
    internal sealed class Supposition : Call
    {
        readonly List<Call> calls;

        public Supposition(string world, List<Call> calls)
            : base("supposing", new (string, object?)[] { ("world", world), ("calls", calls.Select(Fields)) }) =>
            this.calls = calls;

        public override void Read(JsonReader reader)
        {
            reader.Expect('[');
            foreach (var call in calls)
            {
                if (!reader.HasItem()) throw new FormatException("a result is missing");
                call.Read(reader);
            }
        }

        public override void Settle(Exception? error) => calls.ForEach(call => call.Settle(error));

        static (string, object?)[] Fields(Call call) =>
            new (string, object?)[] { ("method", call.Method), ("params", call.Params) };
    }
}
