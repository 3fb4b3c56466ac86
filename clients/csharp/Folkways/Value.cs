#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;

namespace Folkways
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        Null,
        Bool,
        /// <summary>A whole number, or an event's id.</summary>
        Integer,
        Number,
        /// <summary>A word, such as <c>farmer</c>, or any text.</summary>
        Text,
        Person,
        Tuple,
        /// <summary>An object that a Python game left in a save. It cannot be sent back.</summary>
        Opaque,
    }

    /// <summary>
    /// A value of the rules. Text, numbers, booleans and people convert to it, so
    /// <c>row["Role"] == "farmer"</c> works. As in the rules, 3 equals 3.0. Each <c>As</c> method
    /// throws an <see cref="InvalidCastException"/> for a value of another kind.
    /// </summary>
    public readonly struct Value : IEquatable<Value>
    {
        const int DeepestTuple = 32;

        /// <summary>A BigInteger only if no long can hold it.</summary>
        internal readonly object? Held;
        readonly int depth;

        Value(object? held, int depth = 0) => (Held, this.depth) = (held, depth);

        public ValueKind Kind => Held switch
        {
            null => ValueKind.Null,
            bool => ValueKind.Bool,
            long or BigInteger => ValueKind.Integer,
            double => ValueKind.Number,
            string => ValueKind.Text,
            Person => ValueKind.Person,
            Value[] => ValueKind.Tuple,
            _ => ValueKind.Opaque,
        };

        public static implicit operator Value(bool value) => new Value(value);
        public static implicit operator Value(long value) => new Value(value);
        public static implicit operator Value(double value) => new Value(value);
        public static implicit operator Value(string? value) => new Value(value);
        public static implicit operator Value(Person? value) => new Value(value);

        /// <summary>A whole number of any size.</summary>
        public static Value Integer(BigInteger value) =>
            value >= long.MinValue && value <= long.MaxValue ? (long)value : new Value(value);

        /// <summary>Several values as one. Tuples nest at most 32 deep.</summary>
        public static Value Tuple(params Value[] items)
        {
            int depth = items.Length == 0 ? 1 : items.Max(each => each.depth) + 1;
            if (depth > DeepestTuple)
                throw new ArgumentException($"tuples nest deeper than the limit of {DeepestTuple}");
            return new Value(items.Clone(), depth);
        }

        internal static Value Opaque(string label) => new Value(new Label(label));

        public bool AsBool() => Held is bool value ? value : throw Not("a boolean");
        public string AsText() => Held as string ?? throw Not("text");
        public Person AsPerson() => Held as Person ?? throw Not("a person");

        public IReadOnlyList<Value> AsTuple() =>
            Array.AsReadOnly(Held as Value[] ?? throw Not("a tuple"));

        /// <summary>Any number, whole or not.</summary>
        public double AsDouble() => Held switch
        {
            double value => value,
            long value => value,
            BigInteger value => (double)value,
            _ => throw Not("a number"),
        };

        /// <summary>A whole number, such as 3 or 3.0. It never rounds.</summary>
        public long AsLong() => Held is long value ? value : (long)AsBigInteger();

        /// <inheritdoc cref="AsLong"/>
        public int AsInt() => checked((int)AsLong());

        /// <inheritdoc cref="AsLong"/>
        public BigInteger AsBigInteger() => Whole() ?? throw Not("a whole number");

        public static bool operator ==(Value one, Value other) => one.Equals(other);
        public static bool operator !=(Value one, Value other) => !one.Equals(other);

        public bool Equals(Value other) => (Held, other.Held) switch
        {
            (Value[] mine, Value[] theirs) => mine.SequenceEqual(theirs),
            (double, long or BigInteger) or (long or BigInteger, double) => Whole() == other.Whole(),
            _ => Equals(Held, other.Held),
        };

        public override bool Equals(object? other) => other is Value value && Equals(value);

        public override int GetHashCode() => Held switch
        {
            Value[] items => items.Aggregate(1, (hash, each) => unchecked(hash * 31 + each.GetHashCode())),
            double when Whole() is BigInteger whole => Integer(whole).GetHashCode(),
            _ => Held?.GetHashCode() ?? 0,
        };

        /// <summary>A person's name, or the value as text, the same in every culture.</summary>
        public override string ToString() => Held switch
        {
            null => "null",
            bool value => value ? "true" : "false",
            Value[] items => $"({string.Join(", ", items)})",
            IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
            _ => Held.ToString() ?? "",
        };

        BigInteger? Whole() => Held switch
        {
            long value => new BigInteger(value),
            BigInteger value => value,
            double value when value % 1 == 0 => new BigInteger(value),
            _ => (BigInteger?)null,
        };

        InvalidCastException Not(string wanted) =>
            new InvalidCastException($"`{this}` is not {wanted}: its kind is {Kind}");

        internal sealed class Label
        {
            readonly string text;

            public Label(string text) => this.text = text;

            public override bool Equals(object? other) => other is Label label && label.text == text;
            public override int GetHashCode() => text.GetHashCode();
            public override string ToString() => text;
        }
    }
}
