#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Folkways.Wire
{
    /// <summary>
    /// Reads JSON from UTF-8 straight into the types that the caller expects, with no tree and no
    /// reflection. Anything else is a <see cref="FormatException"/>.
    /// </summary>
    internal sealed partial class JsonReader
    {
        const int Deepest = 128, LongestShared = 64, Quoted = 200;

        /// <summary>Recent short strings. Sharing names and words leaves less for the game's collector.</summary>
        readonly string?[] shared = new string?[8192];
        byte[] bytes = Array.Empty<byte>();
        int start, end;

        public int Position { get; set; }

        /// <summary>Starts on a line, and says whether there is anything in it.</summary>
        public bool Begin(ArraySegment<byte> line)
        {
            (bytes, start, end) = (line.Array!, line.Offset, line.Offset + line.Count);
            Position = start;
            TakeWord("\u00EF\u00BB\u00BF"); // A byte-order mark.
            return Peek() >= 0;
        }

        public void Expect(char symbol)
        {
            if (!Take(symbol)) throw Fault($"`{symbol}`");
        }

        /// <summary>Inside an array: whether an item is next. If not, it reads the `]`.</summary>
        public bool HasItem() => HasMore('[', ']');

        /// <summary>Inside an object: the next field's name, or null once it has read the `}`.</summary>
        public string? NextField()
        {
            if (!HasMore('{', '}')) return null;
            string name = Text();
            Expect(':');
            return name;
        }

        /// <summary>Reads a null, if that is what is next.</summary>
        public bool IsNull() => TakeWord("null");

        public bool Bool() => TakeWord("true") || (TakeWord("false") ? false : throw Fault("a boolean"));

        /// <summary>The server writes a number that is not finite as null, outside a `Value`.</summary>
        public double Double() => IsNull() ? double.NaN : Number(out long whole, out double real) ? whole : real;

        /// <summary>A number beyond a long, such as a far-off expiry, becomes the nearest one.</summary>
        public long Long() =>
            Number(out long whole, out double real) ? whole
            : real >= long.MaxValue ? long.MaxValue
            : real <= long.MinValue ? long.MinValue
            : (long)real;

        public string Text()
        {
            var (from, count, escaped) = PassString();
            if (escaped) return Unescape(Encoding.UTF8.GetString(bytes, from, count));
            if (count > LongestShared) return Encoding.UTF8.GetString(bytes, from, count);
            uint hash = 0;
            for (int i = 0; i < count; i++) hash = unchecked(hash * 31 + bytes[from + i]);
            ref string? known = ref shared[hash % shared.Length];
            bool same = known?.Length == count;
            for (int i = 0; same && i < count; i++) same = known![i] == bytes[from + i] && known[i] < 128;
            return same ? known! : known = Encoding.UTF8.GetString(bytes, from, count);
        }

        public byte[] Bytes() => Convert.FromBase64String(Text());

        public IReadOnlyList<T> List<T>(Func<JsonReader, T> read)
        {
            Expect('[');
            List<T>? items = null;
            while (HasItem()) (items ??= new List<T>()).Add(read(this));
            return items ?? (IReadOnlyList<T>)Array.Empty<T>();
        }

        public IReadOnlyDictionary<string, T> Map<T>(Func<JsonReader, T> read) =>
            Fill(new Dictionary<string, T>(), read);

        /// <summary>The text of one field of the object that is next, which stays unread.</summary>
        public string Tag(string name)
        {
            int before = Position;
            Expect('{');
            while ((NextField() ?? throw Fault($"`{name}`")) != name) Skip();
            string tag = Text();
            Position = before;
            return tag;
        }

        /// <summary>Passes over any value. It returns true, as the result of a call that has none.</summary>
        public bool Skip(int depth = 0)
        {
            CheckDepth(depth);
            if (Take('[')) while (HasItem()) Skip(depth + 1);
            else if (Take('{')) while (NextField() != null) Skip(depth + 1);
            else if (Peek() == '"') PassString();
            else if (Peek() is 't' or 'f') Bool();
            else if (!IsNull()) PassNumber();
            return true;
        }

        public FormatException Fault(string expected)
        {
            int from = Math.Max(start, Math.Min(Position, end) - Quoted / 2);
            string near = Encoding.UTF8.GetString(bytes, from, Math.Min(Quoted, end - from));
            return new FormatException($"expected {expected} in: {near.Trim()}");
        }

        Dictionary<string, T> Fill<T>(Dictionary<string, T> map, Func<JsonReader, T> read)
        {
            Expect('{');
            while (NextField() is { } name) map[name] = read(this);
            return map;
        }

        void CheckDepth(int depth)
        {
            if (depth > Deepest) throw Fault($"no more than {Deepest} levels");
        }

        bool HasMore(char opening, char closing)
        {
            bool first = bytes[Position - 1] == opening;
            if (Take(closing)) return false;
            if (!first) Expect(',');
            return true;
        }

        int Peek()
        {
            while (Position < end && bytes[Position] <= ' ') Position++;
            return Position < end ? bytes[Position] : -1;
        }

        bool Take(char symbol)
        {
            if (Peek() != symbol) return false;
            Position++;
            return true;
        }

        bool TakeWord(string word)
        {
            if (Peek() != word[0] || end - Position < word.Length) return false;
            for (int i = 1; i < word.Length; i++)
                if (bytes[Position + i] != word[i]) return false;
            Position += word.Length;
            return true;
        }

        int PassNumber()
        {
            if (Peek() is not ('-' or (>= '0' and <= '9'))) throw Fault("a number");
            int from = Position;
            while (Position < end && (char)bytes[Position] is (>= '0' and <= '9') or '-' or '+' or '.' or 'e' or 'E')
                Position++;
            return from;
        }

        /// <summary>Whether it is written as a whole number that a long holds.</summary>
        bool Number(out long whole, out double real)
        {
            int from = PassNumber(), count = Position - from;
            Span<char> digits = count <= 64 ? stackalloc char[64] : new char[count];
            for (int i = 0; i < count; i++) digits[i] = (char)bytes[from + i];
            digits = digits.Slice(0, count);
            real = 0;
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out whole)) return true;
            if (double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out real)) return false;
            throw Fault("a number");
        }

        (int From, int Count, bool Escaped) PassString()
        {
            Expect('"');
            (int from, int at, bool escaped) = (Position, Position, false);
            for (; at < end && bytes[at] != '"'; at++)
                if (bytes[at] == '\\') (at, escaped) = (at + 1, true);
            if (at >= end) throw Fault("the end of a string");
            Position = at + 1;
            return (from, at - from, escaped);
        }

        string Unescape(string written)
        {
            var text = new StringBuilder(written.Length);
            for (int i = 0; i < written.Length; i++)
            {
                if (written[i] != '\\') text.Append(written[i]);
                else if ("\"\\/bfnrt".IndexOf(written[++i]) is >= 0 and var known) text.Append("\"\\/\b\f\n\r\t"[known]);
                else if (written[i] != 'u' || (i += 4) >= written.Length) throw Fault("an escape");
                else text.Append((char)Convert.ToUInt16(written.Substring(i - 3, 4), 16));
            }
            return text.ToString();
        }
    }
}
